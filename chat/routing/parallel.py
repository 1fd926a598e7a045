"""Runs the router's independent look-ups at the same time."""

import contextvars
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django.db import connection

T = TypeVar("T")
R = TypeVar("R")

_helpers = ThreadPoolExecutor(3, "router")


def each(function: Callable[[T], R], items: Iterable[T]) -> list[R]:
    """Like `map`. What no helper has begun is done by the caller, so calls may nest and never queue."""

    def helping(item: T) -> R:
        try:
            return function(item)
        finally:
            connection.close()  # back to the pool

    items = list(items)
    started = [_helpers.submit(contextvars.copy_context().run, helping, item) for item in items[1:]]
    results = [function(item) for item in items[:1]]
    for item, future in zip(items[1:], started, strict=True):
        results.append(function(item) if future.cancel() else future.result())
    return results
