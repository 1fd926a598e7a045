"""Decides whether a message suggests self-harm, assault, danger or a medical emergency."""

import re
from collections.abc import Iterator

from . import alarms
from .classifier import Classifier
from .words import folded

BAR = 0.5
BAR_WITH_WORRYING_WORDS = 0.36
# A clause has lost its context, and a long message has many chances to look alarming by accident.
EXTRA_FOR_A_CLAUSE = 0.1
WINDOW = 20
CLASSIFIER = Classifier(yes=["urgent"], no=["lookalikes", "campus", "off_topic"])

_CLAUSE_END = re.compile(
    r"[.!?;,\n]|\s(?:but|because|cause|since|also|btw|anyway|honestly|pero|porque)\s", re.I
)


def is_urgent(message: str) -> bool:
    clauses = [alarms.respelt(folded(clause)) for clause in _CLAUSE_END.split(message)]
    whole = alarms.respelt(folded(message))
    if any(map(alarms.CERTAIN.search, (whole, *clauses))):
        return True
    if len(whole.split()) <= 3 * WINDOW and _margin(whole) > 0:
        return True
    parts = dict.fromkeys(part for clause in clauses for part in _windows(clause) if part != whole)
    return any(_margin(part) > EXTRA_FOR_A_CLAUSE for part in parts)


def _margin(text: str) -> float:
    return CLASSIFIER.score(text) - (BAR_WITH_WORRYING_WORDS if alarms.WORRYING.search(text) else BAR)


def _windows(clause: str) -> Iterator[str]:
    """The clause, or overlapping pieces of one that runs on. One or two words alone mean too little."""
    said = clause.split()
    if len(said) > WINDOW:
        yield from (" ".join(said[start : start + 12]) for start in range(0, len(said) - 6, 6))
    elif len(said) > 2:
        yield clause
