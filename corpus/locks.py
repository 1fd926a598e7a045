"""Locks shared by every process and host. PostgreSQL frees them when their holder dies."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import Error, connection


def _call(function: str, name: str) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {function}(hashtextextended(%s, 0))", [name])
        return cursor.fetchone() != (False,)


def _release(name: str) -> None:
    with suppress(Error):  # a broken connection has lost its locks already
        if connection.connection:
            _call("pg_advisory_unlock", name)


@contextmanager
def exclusively(name: str) -> Iterator[None]:
    _call("pg_advisory_lock", name)
    try:
        yield
    finally:
        _release(name)


@contextmanager
def if_free(name: str) -> Iterator[bool]:
    """Take the lock without waiting, and say whether that worked."""
    taken = _call("pg_try_advisory_lock", name)
    try:
        yield taken
    finally:
        if taken:
            _release(name)


def is_held(name: str) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(
            """SELECT 1 FROM pg_locks
               WHERE locktype = 'advisory'
                 AND (classid::bigint << 32 | objid::bigint) = hashtextextended(%s, 0)
                 AND database = (SELECT oid FROM pg_database WHERE datname = current_database())""",
            [name],
        )
        return cursor.fetchone() is not None
