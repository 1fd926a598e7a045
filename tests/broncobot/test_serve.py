import re
import signal
import socket
import subprocess
import urllib.request

import psutil

from tests.running import Installation, Server, wait_until


def processes_of(installation):
    def belongs(process):
        try:
            return process.status() != "zombie" and process.environ().get("BRONCOBOT_HOME") == str(
                installation.home
            )
        except psutil.Error:
            return False

    return [
        process for process in psutil.process_iter() if belongs(process) or holds_data(process, installation)
    ]


def holds_data(process, installation):
    """PostgreSQL overwrites its environment, but works in its data folder."""
    try:
        return process.cwd() == str(installation.home / "postgres")
    except psutil.Error:
        return False


def test_a_first_start_answers_survives_kill_9_and_leaves_nothing_after_ctrl_c(tmp_path):
    site = Installation(tmp_path / "a new home", ADMIN_PASSWORD="")
    first = Server(site.start("serve", "--port", 0, stdout=subprocess.PIPE))
    try:
        first.wait_until_idle()
        reply = first.call("/api/chat", {"message": "How much is a semester parking permit for a car?"})
    finally:
        first.process.send_signal(signal.SIGKILL)
    assert re.search(r"password \S{16}", first.process.stdout.read())
    first.process.communicate()
    assert "$231" in reply["answer"]
    wait_until(lambda: all(holds_data(process, site) for process in processes_of(site)))

    (tmp_path / "pool.md").write_text("# Pool\n\nThe pool opens at 6 a.m. on weekdays.")
    with site.serve() as second:
        assert "1 added" in site.run("ingest", tmp_path / "pool.md").stdout
        second.wait_until_idle()
        health = second.call("/api/health")
        assert (health["documents"], health["worker"], health["beat"]) == (1, "ok", "ok")
        assert second.call("/api/search?q=swimming")["mode"] == "hybrid+rerank"
        assert urllib.request.urlopen(f"{second.url}/static/admin/js/core.js").status == 200
        second.process.send_signal(signal.SIGINT)
        assert "password" not in second.process.stdout.read()
    assert second.process.returncode == 0
    wait_until(lambda: not processes_of(site), seconds=20)


def test_a_taken_port_gets_one_line(install):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = install().run("serve", "--port", port, check=False)
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    assert f"Port {port} is already in use" in line
