"""Judges the messages of a crowd so that an emergency does not wait its turn."""

import asyncio

from chat import lines
from chat.clients import Client
from chat.workers import Pool

from .urgency import Verdict, judge, judge_by_words

GLANCE_CHARS = 500
WORTH_HURRYING = 0.15
SURE_BY_WORDS = 0.55
MODEL_SECONDS = 1.0

# Neither touches the database, so neither waits for it.
_everyone = Pool("guard", 1)
_worrying = Pool("guard first", 2)


async def verdict_on(message: str, client: Client | None) -> Verdict:
    glance = judge_by_words(message[:GLANCE_CHARS])
    if glance.is_plain and len(message) <= GLANCE_CHARS:
        return glance
    if glance.score < WORTH_HURRYING and len(message) <= GLANCE_CHARS:
        async with lines.for_the_guard.place(client):
            return await _everyone(judge, message)
    try:
        # The model may be busy, or still downloading.
        patience = MODEL_SECONDS if glance.score > SURE_BY_WORDS else None
        return await asyncio.wait_for(_worrying(judge, message), patience)
    except TimeoutError:
        return glance
