"""Starts the services, restarts one that dies, and stops them with everything they started."""

import logging
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

logger = logging.getLogger(__name__)

GRACE_SECONDS = 4


class Service:
    def __init__(self, name: str, *descriptors: int) -> None:
        self.name = name
        self.descriptors = descriptors
        self.process = self._spawn()

    def _spawn(self) -> subprocess.Popen[bytes]:
        # -P and an explicit path: a folder named `chat` in the working directory must not shadow ours.
        paths = [str(Path(__file__).resolve().parents[1]), os.environ.get("PYTHONPATH", "")]
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "broncobot.services", self.name, *map(str, self.descriptors)],
            stdin=subprocess.PIPE,
            pass_fds=self.descriptors,
            process_group=0,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, paths)), "C_FORCE_ROOT": "1"},
        )

    def begin(self) -> None:
        """Tells a web server that the database is ready."""
        if self.descriptors and self.process.stdin:
            with suppress(BrokenPipeError):  # it has died, and will be started again
                os.write(self.process.stdin.fileno(), b".")

    def restart_if_dead(self) -> None:
        if (status := self.process.poll()) is not None:
            logger.warning("The %s process ended with status %s; starting it again", self.name, status)
            self.kill()
            self.process = self._spawn()
            self.begin()

    def kill(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.communicate()


def stop_all(web: Service, *background: Service) -> None:
    """Let the web server finish its replies. Background work resumes from the database, so gets no grace."""
    web.process.terminate()
    for service in background:
        service.kill()
    with suppress(subprocess.TimeoutExpired):
        web.process.wait(GRACE_SECONDS)
    web.kill()
