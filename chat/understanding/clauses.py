"""A message as the separate things that it asks, each with what the student told beside it."""

import re
from collections.abc import Callable
from typing import NamedTuple

from chat import smalltalk
from corpus.language.courtesies import COURTESY
from corpus.language.words import terms

from .keywords import spelt_out

MOST_PIECES = 4
_BREAK = re.compile(
    r"(?<=[?!;\n])\s*(?=[^\s?!;])|(?<=\.)(?<!\b\w\.)(?<!\b[dm]r\.)(?<!\b[vm]s\.)(?<!prof\.)(?<!bldg\.)\s+"
    r"|(?<=,) |(?<!,) (?<!\band )(?=(?:and|also|plus|but|so|&|y|pero) )",
    re.IGNORECASE,
)
LEAD_IN = re.compile(r"^(?:(?:and|also|plus|but|so|then|ok|okay|oh|cool|great|wait|well|no|yes|yeah) )+")
_WH = r"(?:who|what|when|where|why|how|which)"
_AUXILIARY = r"(?:can|could|do|does|did|is|are|am|will|would|should|may)"
_SOMEONE = r"(?:i|we|you|it|they|he|she|there|that|this|the|my)"
# In "when I drop a class" and "what it costs" the question word opens no question.
_ASKS = re.compile(rf"(?:if so )?(?:by |for |in |to |at )?{_WH}\b(?! {_SOMEONE}\b)|{_AUXILIARY} {_SOMEONE}\b")
_HOLDS_A_QUESTION = re.compile(rf"^{_AUXILIARY}\b|\b{_WH}\b(?! {_SOMEONE}\b)|\b{_AUXILIARY} (?:i|we|there)\b")


class Piece(NamedTuple):
    typed: str
    said: str
    told: tuple[str, ...]
    """Its clauses that ask nothing."""
    asks: bool


class _Clause(NamedTuple):
    start: int
    said: str
    asks: bool
    opens_a_question: bool


def pieces(message: str, in_english: Callable[[str], str]) -> list[Piece]:
    """The last of too many holds all the rest."""
    starts = [0, *(found.end() for found in _BREAK.finditer(message))]
    ends = [*starts[1:], len(message)]
    groups: list[list[_Clause]] = [[]]
    for start, end in zip(starts, ends, strict=True):
        clause = _clause(start, in_english(message[start:end]))
        if clause.opens_a_question and _is_whole(groups[-1]) and len(groups) < MOST_PIECES:
            groups.append(_told_last(groups[-1], message))
        groups[-1].append(clause)
    found = []
    for group, end in zip(groups, [*(group[0].start for group in groups[1:]), len(message)], strict=True):
        typed = message[group[0].start : end].strip()
        typed = re.sub(r"(?i)^(?:(?:and|also|plus|&|y),? )+", "", typed) if found else typed
        told = tuple(clause.said for clause in group if not clause.asks)
        found.append(
            Piece(typed.rstrip(",;") or typed, in_english(typed) or typed, told, len(told) < len(group))
        )
    return found


def _clause(start: int, said: str) -> _Clause:
    bare = LEAD_IN.sub("", spelt_out(said))
    opens = bool(_ASKS.match(bare)) and " " in bare and not _is_a_courtesy(said)
    return _Clause(start, said, opens or "?" in said or bool(_HOLDS_A_QUESTION.search(bare)), opens)


def _is_a_courtesy(said: str) -> bool:
    """Such as "how are you?" and "can you help me?"."""
    return not smalltalk.split(said)[1] or (
        bool(terms(said)) and set(terms(COURTESY.sub("", said))) <= {"help"}
    )


def _is_whole(group: list[_Clause]) -> bool:
    """Not so the first half of "when and where is it?"."""
    return any(
        clause.asks and " " in spelt_out(clause.said) and not _is_a_courtesy(clause.said) for clause in group
    )


def _told_last(group: list[_Clause], message: str) -> list[_Clause]:
    """Takes off the group's closing sentences that ask nothing, which lead into the next question."""
    last = max(n for n, clause in enumerate(group) if clause.asks)
    opening = (n for n in range(last + 1, len(group)) if message[: group[n].start].rstrip()[-1:] in ".?!;")
    cut = next(opening, len(group))
    group[:], told = group[:cut], group[cut:]
    return told
