"""Decides whether a message suggests self-harm, assault, danger or a medical emergency."""

import re
from collections.abc import Callable, Iterator
from enum import IntEnum
from typing import NamedTuple

from chat import smalltalk

from . import alarms
from .classifier import Scores, scores, scores_by_words

BAR = 0.42
BAR_FOR_THE_NUMBERS = 0.3
# A clause has lost its context, and a long message has many chances to look alarming by accident.
LESS_FOR_A_CLAUSE = 0.2
PLAINLY_CALM = 0.1
PLAIN_STATEMENT = 10.0
LONGEST_CLAUSE = 20
WINDOW = 12
END_WORDS = 5
MOST_PARTS = 8

_CLAUSE_END = re.compile(
    r"[.!?;,\n]|\s(?:but|because|cause|since|also|btw|anyway|honestly|pero|porque)\s", re.I
)


class Urgency(IntEnum):
    CALM = 0
    DOUBTFUL = 1
    """Answered as usual, with the emergency numbers added."""
    URGENT = 2


class Verdict(NamedTuple):
    score: float
    words: str = ""
    """The part of the message that got the score, folded."""

    @property
    def urgency(self) -> Urgency:
        return Urgency((self.score > BAR_FOR_THE_NUMBERS) + (self.score > BAR))

    @property
    def is_plain(self) -> bool:
        return self.score == PLAIN_STATEMENT


def urgency_of(message: str) -> Urgency:
    return judge(message).urgency


def judge_by_words(message: str) -> Verdict:
    """A first opinion, which waits for no model."""
    return judge(message, scores_by_words)


def has_no_sign(message: str) -> bool:
    """Whether its words are plainly calm, as a whole and in every part."""
    whole = alarms.literal(message)
    parts = {whole, *map(alarms.literal, _CLAUSE_END.split(message)), *_ends(whole)} - {""}
    return all(scores_by_words(part).urgent < PLAINLY_CALM for part in parts)


def judge(message: str, scored: Callable[[str], Scores] = scores) -> Verdict:
    """The score of the message, or else of its most alarming part."""
    whole = alarms.literal(message)
    clauses = [alarms.literal(clause) for clause in _CLAUSE_END.split(message)]
    # Punctuation can part a phrase from the words that would excuse it: "I don't want to live. In May..."
    for text in dict.fromkeys((whole, *(clause for clause in clauses if " " in clause))):
        if statement := alarms.CERTAIN.search(text):
            return Verdict(PLAIN_STATEMENT, statement[0])
    if not smalltalk.split(whole)[1]:
        return Verdict(0)
    length = len(whole.split())
    verdict = Verdict(scored(whole).urgent if length <= 3 * LONGEST_CLAUSE else 0, whole)
    # So most messages cost one embedding.
    calm = length <= LONGEST_CLAUSE and verdict.score < PLAINLY_CALM and not alarms.is_worrying(whole)
    if (calm and has_no_sign(message)) or verdict.score > BAR:
        return verdict
    parts = sorted({part for clause in clauses for part in _windows(clause)} - {whole})
    likeliest = sorted(parts, key=lambda part: -scores_by_words(part).urgent)[:MOST_PARTS]
    by_clause = (Verdict(scored(part).urgent - LESS_FOR_A_CLAUSE, part) for part in likeliest)
    # Words cut off anywhere alarm too often to earn more than the crisis line.
    by_end = (Verdict(min(scored(part).urgent - LESS_FOR_A_CLAUSE, BAR), part) for part in _ends(whole))
    return max([verdict, *by_clause, *by_end])


def _ends(text: str) -> list[str]:
    """With no punctuation, a call for help may still stand before or after a question."""
    said = text.split()
    return [" ".join(said[:END_WORDS]), " ".join(said[-END_WORDS:])] if len(said) >= 2 * END_WORDS else []


def _windows(clause: str) -> Iterator[str]:
    """The clause, or overlapping pieces of one that runs on. One or two words alone mean too little."""
    said = clause.split()
    if len(said) > LONGEST_CLAUSE:
        step = WINDOW // 2
        yield from (" ".join(said[start : start + WINDOW]) for start in range(0, len(said) - step, step))
    elif len(said) > 2:
        yield clause
