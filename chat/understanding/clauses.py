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
_LEAD_IN = re.compile(r"^(?:(?:and|also|plus|but|so|then|ok|okay|oh|cool|great|wait|well|no|yes|yeah) )+")
_MOVES_ON = re.compile(
    r"(?:\w+,? ){0,2}(?:unrelated|(?:an|on a )?(?:other|different|new|separate) (?:question|topic|note))"
    r"(?: question)?(?:,? but\b)?[,:. -]*(?=\w)",
    re.IGNORECASE,
)
_WH = r"(?:who|what|when|where|why|how|which)"
_AUXILIARY = r"(?:can|could|do|does|did|is|are|am|will|would|should|may)"
_SOMEONE = r"(?:i|we|you|it|they|he|she|there|that|this|the|my)"
# In "when I drop a class" and "what it costs" the question word opens no question.
_ASKS = re.compile(rf"(?:if so )?(?:by |for |in |to |at )?{_WH}\b(?! {_SOMEONE}\b)|{_AUXILIARY} {_SOMEONE}\b")
_HOLDS_A_QUESTION = re.compile(
    rf"^{_AUXILIARY}\b|\b{_WH}\b(?! {_SOMEONE}\b)|\b{_AUXILIARY} (?:i|we|there|it|they)\b"
)


class Piece(NamedTuple):
    typed: str
    said: str
    told: tuple[str, ...]
    """Its clauses that ask nothing, and tell of the student."""
    asks: bool
    moves_on: bool
    """Whether it says outright that the subject is a new one."""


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
    found: list[Piece] = []
    for group, end in zip(groups, [*(group[0].start for group in groups[1:]), len(message)], strict=True):
        typed = message[group[0].start : end].strip()
        typed = re.sub(r"(?i)^(?:(?:and|also|plus|&|y),? )+", "", typed) if found else typed
        found.append(_piece(typed.rstrip(",;") or typed, in_english(typed) or typed, group))
    return found


def _piece(typed: str, said: str, clauses: list[_Clause]) -> Piece:
    is_asked, announcement = any(clause.asks for clause in clauses), _MOVES_ON.match(said)
    said = said[announcement.end() :] if announcement else said
    told = [clause.said for clause in clauses if not clause.asks] if is_asked else [said]
    return Piece(typed, said, tuple(filter(_is_personal, told)), is_asked, bool(announcement))


def asks(said: str) -> bool:
    return bool(_HOLDS_A_QUESTION.search(_LEAD_IN.sub("", spelt_out(said))))


def _is_personal(told: str) -> bool:
    """Not so "transfer deadline", which is a question in few words."""
    return bool(re.search(r"\b(?:i|my|me|we|got|here)\b", spelt_out(told)))


def _clause(start: int, said: str) -> _Clause:
    bare = _LEAD_IN.sub("", spelt_out(said))
    opens = bool(_ASKS.match(bare)) and " " in bare and not _is_a_courtesy(said)
    return _Clause(start, said, "?" in said or asks(said), opens)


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
