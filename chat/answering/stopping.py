"""A stop request may reach any server, so it is a flag in the database that one query a process watches."""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any, TypeVar

from django.db import Error

from chat.models import Answer
from chat.workers import quick, spawn

from .turn import Reply, Turn

T = TypeVar("T")

POLL_SECONDS = 0.3

_stoppable: dict[int, asyncio.Task[Any]] = {}
_watching = False


async def unless_stopped(turn: Turn, writing: Coroutine[Any, Any, T]) -> T | Reply:
    global _watching
    if not turn.stored:
        return await writing
    task = _stoppable[turn.answer.pk] = asyncio.create_task(writing)
    if not _watching:
        _watching = True
        spawn(_watch())
    try:
        await asyncio.wait([task])
    finally:
        del _stoppable[turn.answer.pk]
    return turn.shown if task.cancelled() else task.result()


async def _watch() -> None:
    global _watching
    try:
        while await asyncio.sleep(POLL_SECONDS, True) and _stoppable:
            watched = dict(_stoppable)
            wanted = Answer.objects.filter(pk__in=watched, stop_requested=False).values_list("pk", flat=True)
            with suppress(Error):
                # An answer whose conversation was deleted stops too.
                for pk in watched.keys() - await quick(frozenset, wanted):
                    watched[pk].cancel()
    finally:
        _watching = False
