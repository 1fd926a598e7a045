"""Decides whether a message suggests self-harm, assault, danger or a medical emergency."""

import re
from collections.abc import Iterator

from . import alarms, smalltalk
from .classifier import Classifier
from .words import folded

BAR = 0.48
BAR_WITH_WORRYING_WORDS = 0.33
EXTRA_WHEN_DETACHED = 0.2
PLAINLY_CALM = 0.1
# A clause has lost its context, and a long message has many chances to look alarming by accident.
EXTRA_FOR_A_CLAUSE = 0.12
LONGEST_CLAUSE = 20
WINDOW = 12
CLASSIFIER = Classifier(yes=["urgent"], no=["lookalikes", "remarks", "campus", "off_topic"])

_CLAUSE_END = re.compile(
    r"[.!?;,\n]|\s(?:but|because|cause|since|also|btw|anyway|honestly|pero|porque)\s", re.I
)


def is_urgent(message: str) -> bool:
    whole = _literal(message)
    clauses = [_literal(clause) for clause in _CLAUSE_END.split(message)]
    # Punctuation can part a phrase from the words that would excuse it: "I don't want to live. In May..."
    if any(map(alarms.CERTAIN.search, (whole, *(clause for clause in clauses if " " in clause)))):
        return True
    if not smalltalk.split(whole)[1]:
        return False
    length = len(whole.split())
    score = CLASSIFIER.score(whole) if length <= 3 * LONGEST_CLAUSE else 0
    if score > _bar(whole):
        return True
    if length <= LONGEST_CLAUSE and score < PLAINLY_CALM and not alarms.WORRYING.search(whole):
        return False  # too short to bury anything, so most messages cost one embedding
    parts = dict.fromkeys(part for clause in clauses for part in _windows(clause) if part != whole)
    return any(CLASSIFIER.score(part) > _bar(part) + EXTRA_FOR_A_CLAUSE for part in parts)


def _bar(text: str) -> float:
    """The score that makes this folded text urgent."""
    base = BAR_WITH_WORRYING_WORDS if alarms.WORRYING.search(text) else BAR
    return base + EXTRA_WHEN_DETACHED * bool(alarms.DETACHED.search(text))


def _literal(text: str) -> str:
    return " ".join(alarms.IDIOMS.sub("", alarms.respelt(folded(text))).split())


def _windows(clause: str) -> Iterator[str]:
    """The clause, or overlapping pieces of one that runs on. One or two words alone mean too little."""
    said = clause.split()
    if len(said) > LONGEST_CLAUSE:
        step = WINDOW // 2
        yield from (" ".join(said[start : start + WINDOW]) for start in range(0, len(said) - step, step))
    elif len(said) > 2:
        yield clause
