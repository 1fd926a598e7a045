"""Performs a run in a fresh process, and keeps its heartbeat meanwhile."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from django.db.models.functions import Now

from . import runs
from .fetching import MAX_WAIT_SECONDS
from .models import Run

BEAT_SECONDS = 1
STUCK_SECONDS = 4 * MAX_WAIT_SECONDS


def attend(run_id: int, on_beat: Callable[[], None] = lambda: None) -> bool:
    """Work on the run until it or its process ends. False if someone else has it."""
    if not (lease := runs.claim(run_id)):
        return False
    with _spawn(lease) as process, suppress(runs.LeaseLostError):
        try:
            _watch(process, lease, on_beat)
        finally:
            process.kill()
        lease.update(heartbeat_at=None)  # if the run is still open, its process died: let the next tick retry
    return True


def _spawn(lease: runs.Lease) -> subprocess.Popen[bytes]:
    """Twisted's reactor cannot restart, and a page that crashes a parser must not take the worker along."""
    paths = [str(Path(__file__).resolve().parents[1]), os.environ.get("PYTHONPATH", "")]
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "scraper.process", str(lease.run_id), str(lease.attempt)],
        stdin=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, paths))},
    )


def _watch(process: subprocess.Popen[bytes], lease: runs.Lease, on_beat: Callable[[], None]) -> None:
    last_line, last_moved = None, time.monotonic()
    while process.poll() is None and time.monotonic() - last_moved < STUCK_SECONDS:
        lease.update(heartbeat_at=Now())
        on_beat()
        line = Run(pk=lease.run_id).log.values_list("pk", flat=True).last()
        if line != last_line:
            last_line, last_moved = line, time.monotonic()
        with suppress(subprocess.TimeoutExpired):
            process.wait(BEAT_SECONDS)
