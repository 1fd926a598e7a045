"""Gives memory back to the system."""

import ctypes
import gc

from .localmodels.runtime import unload_unused
from .search import vectors

IDLE_SECONDS = 10


def unload_idle() -> None:
    """For the worker, which needs the models and the vectors only now and then."""
    if unload_unused(IDLE_SECONDS) | vectors.unload_unused(IDLE_SECONDS):
        gc.collect()
    trim()


def trim() -> None:
    """glibc keeps what a program has freed, until it is asked. Other C libraries have no such call."""
    if malloc_trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        malloc_trim(0)
