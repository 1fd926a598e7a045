"""What the router keeps of earlier questions, so that "it" is resolved without looking anything up again."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter

from campus.lookups.indexes import Facts

from .asks import Ask, Outcome
from .reading import Word

MOST_NOTES = 6
Notes = tuple[dict[str, Any], ...]
"""As JSON, oldest first."""


@dataclass
class _Note:
    words: list[Word]
    context: list[Word]
    message: str
    intent: str
    guess: str
    records: dict[str, list[dict[str, str]]]


_NOTES = TypeAdapter(list[_Note])


def noted(earlier: Notes, asks: Sequence[Ask]) -> Notes:
    notes = [
        _Note(ask.words, ask.context, ask.message, ask.outcome.intent, ask.outcome.guess, ask.outcome.records)
        for ask in asks
    ]
    return (*earlier, *_NOTES.dump_python(notes, mode="json"))[-MOST_NOTES:]


def last_ask(notes: Notes, facts: Facts, answer: Callable[[Ask], Outcome]) -> Ask | None:
    ask = None
    for note in _NOTES.validate_python(notes):
        ask = Ask(note.words, note.context, note.message, ask, facts, answer)
        ask.settle(Outcome(note.intent, guess=note.guess, records=note.records))
    return ask
