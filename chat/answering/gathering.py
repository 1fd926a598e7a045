"""The evidence for each part of a question: the campus's records, or else its pages."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

from chat.question import Part
from chat.routing import Routed, route
from chat.tools import Call
from chat.workers import work
from corpus.language.words import words

from .quoted import search_for
from .turn import Turn

MOST_SEARCHES = 3


@dataclass(frozen=True)
class Gathered:
    records: Routed | None
    searches: dict[Part, Call]
    """For the parts that the records do not answer."""
    left: list[Part]
    """Too many were asked at once to search for these."""


async def gather(turn: Turn, parts: Sequence[Part]) -> Gathered:
    said = " ".join(part.said if part is parts[-1] else _ended(part.said) for part in parts)
    records, notes = await work(route, said, turn.understood.memory.looked_up)
    turn.understood = turn.understood.remembering(looked_up=notes)
    for call in records.calls if records else ():
        turn.record(call)
    wanted = list(dict.fromkeys([_holding(text, parts) for text in records.unanswered] if records else parts))
    calls = await asyncio.gather(*(search_for(turn, part) for part in wanted[:MOST_SEARCHES]))
    for call in calls:
        turn.record(call)
    return Gathered(records, dict(zip(wanted, calls, strict=False)), wanted[MOST_SEARCHES:])


def _ended(said: str) -> str:
    return said if said.endswith((".", "?", "!")) else f"{said.rstrip(',;')}?"


def _holding(clause: str, parts: Sequence[Part]) -> Part:
    said = set(words(clause))
    return max(parts, key=lambda part: len(said.intersection(words(part.said))))
