"""Judges the messages of a crowd so that an emergency does not wait its turn."""

import asyncio
from collections.abc import Callable

from chat import lines
from chat.clients import Client
from chat.workers import Pool

from .urgency import Verdict, has_no_sign, judge, judge_by_words

GLANCE_CHARS = 500
SURE_BY_WORDS = 0.55
MODEL_SECONDS = 1.0

# Neither touches the database, so neither waits for it.
_everyone = Pool("guard", 1)
_worrying = Pool("guard first", 2)


async def verdict_on(
    message: str, client: Client | None, at_the_door: Callable[[], None] = lambda: None
) -> Verdict:
    """`at_the_door` may refuse a message that shows no sign of an emergency, before it stands in line."""
    glance, is_whole = judge_by_words(message[:GLANCE_CHARS]), len(message) <= GLANCE_CHARS
    if glance.is_plain and is_whole:
        return glance
    if is_whole and has_no_sign(message):
        at_the_door()
        async with lines.for_the_guard.place(client):
            return await _everyone(judge, message)
    try:
        # The model may be busy, or still downloading.
        patience = MODEL_SECONDS if glance.score > SURE_BY_WORDS else None
        return await asyncio.wait_for(_worrying(judge, message), patience)
    except TimeoutError:
        return glance
