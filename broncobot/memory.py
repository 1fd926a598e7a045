"""Gives memory back to the system."""

import ctypes
import os
import sys
import time
from typing import Any

import psutil
from celery import Task

from .hooks import app_hooks

MOST_GROWTH_BYTES = 150_000_000
SHORTEST_LIFE_SECONDS = 30


class Restarter:
    """Starts an idle worker afresh. Drafting and the audit leave it hundreds of megabytes larger for good."""

    def __init__(self) -> None:
        self._earliest = time.monotonic() + SHORTEST_LIFE_SECONDS
        self._first_size = 0

    def before_task(self, task: Task, **kwargs: Any) -> None:
        size = psutil.Process().memory_info().rss
        self._first_size = self._first_size or size
        has_grown = size - self._first_size > MOST_GROWTH_BYTES
        if has_grown and time.monotonic() >= self._earliest and _is_idle(task):
            os.execv(sys.executable, sys.orig_argv)


def _is_idle(starting: Task) -> bool:
    """A task that arrives just now is lost, and the next tick queues it again."""
    from celery.worker import state  # a web server has no use for it

    def is_alone() -> bool:
        return starting.name == "broncobot.tasks.tick" and len(state.reserved_requests) <= 1

    # Again at the end, since counting takes long enough for another task to start.
    return is_alone() and not any(count() for count in app_hooks("tasks", "pending").values()) and is_alone()


def trim() -> None:
    """glibc keeps what a program has freed, until it is asked. Other C libraries have no such call."""
    if malloc_trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        malloc_trim(0)
