"""Judges the messages of a crowd so that an emergency does not wait its turn."""

import asyncio

from chat import limits, lines
from chat.clients import Client
from chat.workers import Pool

from .urgency import Urgency, Verdict, judge, judge_by_words

GLANCE_CHARS = 500
# By their words alone, nine in ten everyday questions score below this, and no labelled emergency does.
WORTH_HURRYING = 0.0
SURE_BY_WORDS = 0.55
MODEL_SECONDS = 1.0

# Neither touches the database, so neither waits for it.
_everyone = Pool("guard", 1)
_worrying = Pool("guard first", 2)


async def verdict_on(message: str, client: Client | None) -> Verdict:
    """Raises `RefusedError` if the server is full and the message is no emergency."""
    glance, is_whole = judge_by_words(message[:GLANCE_CHARS]), len(message) <= GLANCE_CHARS
    if glance.is_plain and is_whole:
        return glance
    if glance.score <= WORTH_HURRYING and is_whole:
        limits.check_room(message, client)
        async with lines.for_the_guard.place(client):
            return await _everyone(judge, message)
    verdict = await _in_a_hurry(message, glance)
    if verdict.urgency != Urgency.URGENT:
        limits.check_room(message, client)
    return verdict


async def _in_a_hurry(message: str, glance: Verdict) -> Verdict:
    try:
        # The model may be busy, or still downloading.
        patience = MODEL_SECONDS if glance.score > SURE_BY_WORDS else None
        return await asyncio.wait_for(_worrying(judge, message), patience)
    except TimeoutError:
        return glance
