"""The long-running processes. `python -m broncobot.services NAME` runs one under `serve`."""

import os
import socket
import sys
import threading
import warnings
from collections.abc import Callable
from importlib import import_module

from corpus import cores
from corpus.processes import end_with_parent

LOOPBACK = "127.0.0.1"
GRACE_SECONDS = 3
WORKER_THREADS = 6
BACKGROUND_NICENESS = 15


def listen(host: str, port: int) -> socket.socket:
    from django.core.management import CommandError

    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, OverflowError) as error:
        reason = "is already in use" if "in use" in str(error) else f"cannot be opened ({error})"
        raise CommandError(f"Port {port} {reason}. Choose another with --port or PORT.") from None


def run_web(listener: socket.socket, grace_seconds: int, wait_for_the_database: Callable[[], None]) -> None:
    import uvicorn

    from .asgi import application

    warming = import_module("broncobot.warming")  # needs the apps loaded
    warming.before_the_database()
    config = uvicorn.Config(
        application,
        log_config=None,
        access_log=False,
        proxy_headers=False,
        timeout_graceful_shutdown=grace_seconds,
    )
    config.load()
    wait_for_the_database()
    warming.with_the_database()
    uvicorn.Server(config).run(sockets=[listener])


def _wait_for_serve(has_spoken: threading.Event) -> None:
    has_spoken.wait()
    cores.keep_to_one()


def run_worker() -> None:
    from celery import signals

    from .celery import app
    from .memory import Restarter

    signals.task_prerun.connect(Restarter().before_task, weak=False)
    warnings.filterwarnings("ignore", "You're running the worker with superuser")
    quiet = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    app.start(["--quiet", "worker", "--pool=threads", f"--concurrency={WORKER_THREADS}", *quiet])


def run_beat() -> None:
    from .celery import app

    app.start(["--quiet", "beat"])


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "broncobot.settings")
    has_spoken = end_with_parent()
    match sys.argv[1:]:
        case ["web", descriptor]:
            run_web(socket.socket(fileno=int(descriptor)), GRACE_SECONDS, lambda: _wait_for_serve(has_spoken))
        case ["worker"]:
            # Answers come first. Threads inherit this, and so does a worker that starts itself afresh.
            os.nice(max(0, BACKGROUND_NICENESS - os.nice(0)))
            run_worker()
