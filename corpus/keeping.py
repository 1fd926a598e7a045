"""Keeps what answers read from small tables, for as long as those tables' rows stay the same.

PostgreSQL writes a changed row to a new place under a new transaction id, so a sum over both tells every
process of any change, however it was made.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, wraps
from typing import Any, NamedTuple, ParamSpec, TypeVar

from . import sql

P = ParamSpec("P")
T = TypeVar("T")

# A request that waits in line, or for a language model, looks again.
FRESH_SECONDS = 0.25


class _Stamps(NamedTuple):
    read_at: float
    by_table: dict[str, Any]


_tables: set[str] = set()
_latest = _Stamps(0, {})
_asked_at: ContextVar[float | None] = ContextVar("asked_at", default=None)


@contextmanager
def as_of_now() -> Iterator[None]:
    """Kept functions see every change made before the outermost such block, also in the tasks it starts."""
    token = _asked_at.set(_asked_at.get() or time.perf_counter())
    try:
        yield
    finally:
        _asked_at.reset(token)


def kept(*tables: str) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """For a function of these tables and its arguments. Threads share its result, so none may change it.

    Outside `as_of_now` it is simply called.
    """
    _tables.update(tables)

    def decorate(read: Callable[P, T]) -> Callable[P, T]:
        read_at: Callable[..., T] = lru_cache(1)(lambda stamp, *args, **kwargs: read(*args, **kwargs))

        @wraps(read)
        def current(*args: P.args, **kwargs: P.kwargs) -> T:
            if (asked_at := _asked_at.get()) is None:
                return read(*args, **kwargs)
            stamps = _stamps_since(max(asked_at, time.perf_counter() - FRESH_SECONDS))
            return read_at(tuple(map(stamps.__getitem__, tables)), *args, **kwargs)

        return current

    return decorate


def _stamps_since(moment: float) -> dict[str, Any]:
    """One query stands in for all that the kept functions would make, and a crowd shares it."""
    global _latest
    stamps = _latest
    if stamps.read_at < moment or len(stamps.by_table) < len(_tables):
        now, tables = time.perf_counter(), sorted(_tables)
        sums = (f"(SELECT sum(hashtidextended(ctid, xmin::text::bigint)) FROM {table})" for table in tables)
        stamps = _latest = _Stamps(
            now, dict(zip(tables, *sql.fetch(f"SELECT {', '.join(sums)}"), strict=True))
        )
    return stamps.by_table
