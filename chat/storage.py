"""Whether the database has lately had room for students' messages."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import DatabaseError

REMEMBERED_SECONDS = 60
# PostgreSQL's codes for a full disk, a failed write to it, and a read-only server.
CANNOT_WRITE = ("53100", "58030", "25006")

_failing_until = 0.0


@contextmanager
def watched() -> Iterator[None]:
    """For the storing of a message. A small write can still succeed on a full disk, so no probe can tell."""
    global _failing_until
    try:
        yield
    except DatabaseError as error:
        if cannot_write(error):
            _failing_until = time.monotonic() + REMEMBERED_SECONDS
        raise
    _failing_until = 0


def cannot_write(error: DatabaseError) -> bool:
    return getattr(error.__cause__, "sqlstate", None) in CANNOT_WRITE


def is_failing() -> bool:
    return time.monotonic() < _failing_until
