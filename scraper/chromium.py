"""A headless Chromium that has no network of its own, spoken to over its DevTools pipe."""

import os
import select
import shutil
import signal
import subprocess
import tempfile
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

import orjson
from django.conf import settings

from .network import FetchError

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge")
ON_A_MAC = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
MAX_MESSAGE_BYTES = 64 * 1024 * 1024
TOO_SLOW = "The browser did not finish the page in time."
STOPPED = "The browser stopped. Check that it starts for the user that runs BroncoBot."
FLAGS = (
    *("--headless", "--remote-debugging-pipe", "--disable-gpu", "--no-first-run", "--mute-audio"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"),
    *("--disable-extensions", "--disable-dev-shm-usage", "--js-flags=--max-old-space-size=512"),
    # What is not answered through the pipe, such as a WebSocket, finds no host, by name or by address.
    *("--host-resolver-rules=MAP * ~NOTFOUND", "--no-proxy-server"),
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
)
# It reads commands from descriptor 3, writes to 4, and ends when they close.
WITH_PIPES = 'exec "$0" "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1'

Message = dict[str, Any]


def program() -> str:
    names = [settings.BRONCOBOT_BROWSER] if settings.BRONCOBOT_BROWSER else [*NAMES, ON_A_MAC]
    return next(filter(None, map(shutil.which, names)), "")


class Tab:
    def __init__(self, commands: IO[bytes], answers: IO[bytes], seconds: float) -> None:
        self.commands, self.answers, self.deadline = commands, answers, time.monotonic() + seconds
        self.received, self.sent = bytearray(), 0
        self.events: deque[Message] = deque()
        self.session: Message = {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", targetId=target["targetId"], flatten=True)

    def send(self, method: str, **params: Any) -> int:
        self.sent += 1
        try:
            self.commands.write(
                orjson.dumps({"id": self.sent, "method": method, "params": params} | self.session)
            )
            self.commands.write(b"\0")
            self.commands.flush()
        except OSError as error:
            raise FetchError(STOPPED) from error
        return self.sent

    def call(self, method: str, **params: Any) -> Message:
        number = self.send(method, **params)
        while (message := self._read(1)).get("id") != number:
            self.events.extend([message] if "method" in message else [])
        if "error" in message:
            raise FetchError(f"The browser failed: {message['error'].get('message')}")
        return message["result"]

    def next_event(self, seconds: float) -> Message:
        """Empty if nothing happened for this long."""
        return self.events.popleft() if self.events else self._read(seconds)

    def _read(self, seconds: float) -> Message:
        searched = 0
        while (end := self.received.find(b"\0", searched)) < 0:
            if time.monotonic() > self.deadline or (searched := len(self.received)) > MAX_MESSAGE_BYTES:
                raise FetchError(TOO_SLOW)
            if not select.select([self.answers], [], [], seconds)[0]:
                return {}
            if not (piece := os.read(self.answers.fileno(), 1 << 20)):
                raise FetchError(STOPPED)
            self.received += piece
        message = orjson.loads(self.received[:end])
        del self.received[: end + 1]
        return message


@contextmanager
def new_tab(seconds: float) -> Iterator[Tab]:
    """In a browser of its own, which knows nothing of other pages or of this program's secrets."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        sandbox = ["--no-sandbox"] if os.geteuid() == 0 else []  # as root it starts no other way
        browser = subprocess.Popen(
            [
                "/bin/sh",
                "-c",
                WITH_PIPES,
                program(),
                *FLAGS,
                *sandbox,
                f"--user-data-dir={Path(home, 'profile')}",
            ],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={"PATH": os.environ.get("PATH", ""), "HOME": home, "TMPDIR": home},
            process_group=0,
        )
        try:
            assert browser.stdin and browser.stdout
            yield Tab(browser.stdin, browser.stdout, seconds)
        finally:
            with suppress(OSError), browser:
                os.killpg(browser.pid, signal.SIGKILL)
