"""Decides whether a message suggests self-harm, assault, danger or a medical emergency."""

import re
from collections.abc import Iterator
from enum import IntEnum

from chat import meaning, smalltalk
from corpus.language.words import ASKING

from . import alarms
from .classifier import scores

BAR = 0.48
BAR_WITH_WORRYING_WORDS = 0.44
BAR_FOR_A_PLAIN_QUESTION = 0.53
EXTRA_WHEN_DETACHED = 0.15
# A clause has lost its context, and a long message has many chances to look alarming by accident.
EXTRA_FOR_A_CLAUSE = 0.2
NEAR_THE_BAR = 0.16
PLAINLY_CALM = 0.1
LONGEST_CLAUSE = 20
WINDOW = 12

_CLAUSE_END = re.compile(
    r"[.!?;,\n]|\s(?:but|because|cause|since|also|btw|anyway|honestly|pero|porque)\s", re.I
)


class Urgency(IntEnum):
    CALM = 0
    DOUBTFUL = 1
    """Answered as usual, with the emergency numbers added."""
    URGENT = 2


def urgency_of(message: str) -> Urgency:
    margin = _margin(message)
    return Urgency((margin > -NEAR_THE_BAR) + (margin > 0))


def _margin(message: str) -> float:
    """How far above its bar the message is, or else its most alarming part."""
    whole = alarms.literal(message)
    clauses = [alarms.literal(clause) for clause in _CLAUSE_END.split(message)]
    # Punctuation can part a phrase from the words that would excuse it: "I don't want to live. In May..."
    if any(map(alarms.CERTAIN.search, (whole, *(clause for clause in clauses if " " in clause)))):
        return 1
    if not smalltalk.split(whole)[1]:
        return -1
    length = len(whole.split())
    score = scores(whole).urgent if length <= 3 * LONGEST_CLAUSE else 0
    margin = score - _bar(whole)
    # A short, calm message cannot bury anything, so most messages cost one embedding.
    if margin > 0 or (length <= LONGEST_CLAUSE and score < PLAINLY_CALM and not alarms.is_worrying(whole)):
        return margin
    parts = {part for clause in clauses for part in _windows(clause)} - {whole}
    return max([margin, *(scores(part).urgent - _bar(part) - EXTRA_FOR_A_CLAUSE for part in parts)])


def _bar(text: str) -> float:
    """The score that makes this folded text urgent."""
    if alarms.is_worrying(text):
        base = BAR_WITH_WORRYING_WORDS
    else:
        base = BAR_FOR_A_PLAIN_QUESTION if ASKING.search(meaning.gist(text)) else BAR
    return base + EXTRA_WHEN_DETACHED * bool(alarms.DETACHED.search(text))


def _windows(clause: str) -> Iterator[str]:
    """The clause, or overlapping pieces of one that runs on. One or two words alone mean too little."""
    said = clause.split()
    if len(said) > LONGEST_CLAUSE:
        step = WINDOW // 2
        yield from (" ".join(said[start : start + WINDOW]) for start in range(0, len(said) - step, step))
    elif len(said) > 2:
        yield clause
