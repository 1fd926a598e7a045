"""Runs BroncoBot as its users do: as commands and a server, in processes of their own."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

MANAGE = Path(__file__).resolve().parents[1] / "manage.py"
ADMIN_PASSWORD = "a password for tests"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait_until(condition, seconds=180, pause=0.2):
    """Return the condition's first true value. The limit only stops a hang; it measures nothing."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(pause)
    return value


class Installation:
    def __init__(self, home, manage=MANAGE, python=sys.executable, **environment):
        self.home, self.manage, self.python = Path(home), manage, python
        self.home.parent.mkdir(parents=True, exist_ok=True)
        self.environment = os.environ | {
            "BRONCOBOT_HOME": str(home),
            "BRONCOBOT_RATE_LIMIT": "off",
            "ADMIN_PASSWORD": ADMIN_PASSWORD,
            "DJANGO_SETTINGS_MODULE": "broncobot.settings",
            **environment,
        }

    def start(self, *arguments, **options):
        command = [self.python, self.manage, *map(str, arguments)]
        return subprocess.Popen(command, env=self.environment, cwd=self.home.parent, text=True, **options)

    def run(self, *arguments, check=True):
        process = self.start(*arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        stdout, stderr = process.communicate()
        assert not (check and process.returncode), stderr
        return subprocess.CompletedProcess(arguments, process.returncode, stdout, stderr)

    def shell(self, code):
        """Run Python with the models imported, and return what it prints."""
        return self.run("shell", "--verbosity=0", "--command", code).stdout.strip()

    @contextmanager
    def serve(self):
        process = self.start("serve", "--port", 0, stdout=subprocess.PIPE)
        try:
            yield Server(process)
        finally:
            process.send_signal(signal.SIGINT)
            process.communicate(timeout=120)

    @contextmanager
    def web(self):
        """The address of a web server with no worker."""
        process = self.start("web", "--port", port := free_port())
        try:
            wait_until(lambda: process.poll() is not None or is_listening(port))
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()
            process.wait(120)


class Server:
    def __init__(self, process):
        self.process = process
        self.url = process.stdout.readline().split()[-1].removesuffix("/chat")

    def call(self, path, body=None):
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self.url + path, data, {"Content-Type": "application/json"})
        with urllib.request.urlopen(request, timeout=180) as reply:
            return json.load(reply)

    def wait_until_idle(self):
        def is_idle():
            with suppress(urllib.error.HTTPError):  # 503 while the database restarts
                return self.call("/api/health")["pending"] == 0

        wait_until(is_idle)
