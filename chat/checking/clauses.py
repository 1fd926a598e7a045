"""Which words of a sentence go with which of its figures."""

import re
from itertools import pairwise

from corpus.language.mentions.base import Key, Mention

from .naming import words_of

Span = tuple[int, int]
Values = tuple[frozenset[Key], ...]

# Between two figures, the strongest of these is where one's words end and the other's begin.
_BREAKS = (
    r";| [/•·] |(?<=[a-z]{3})\. |(?<=~)[)}]",
    r", (?=and|or)|\b(?:but|while|pero)\b",
    ",",
    r"\b(?:and|or|y|o)\b",
    r"(?<=\))",
    r"\(",
)
_UP_TO = re.compile(r" ?(?:-|(?:to|through|until)\b) ?")
_BEGINS_OR_ENDS = re.compile(r"\b(?:(?P<begins>opens|starts|begins)|closes|ends) (?:at |on )?$", re.I)


def clauses_of(text: str, struck: str, whole: Span, figures: list[Mention]) -> list[Span]:
    """In `struck` every figure is struck out, so that the comma of a date ends no clause."""
    before, after = text[whole[0] : figures[0].start], text[figures[-1].end : whole[1]]
    are_named_first = bool(words_of(before)) and not words_of(after)
    cuts = []
    for first, second in pairwise(figures):
        between = text[first.end : second.start]
        if _UP_TO.fullmatch(between) or not words_of(between) - {"y", "o"}:
            continue  # the ends of a range, or the items of a list
        breaks = (re.compile(pattern).search(struck, first.end, second.start) for pattern in _BREAKS)
        if found := next(filter(None, breaks), None):
            cuts.append(found.start())
        elif are_named_first and not _UP_TO.match(between):  # as in "Phone … Fax …"
            cuts.append(first.end)
    return list(pairwise([whole[0], *cuts, whole[1]]))


def values_of(figure: Mention) -> Values:
    return tuple(frozenset(key[:3] for key in need) for need in figure.needs)  # of a date, only its day


def range_of(text: str, figure: Mention, clause: list[Mention]) -> Values:
    """Its two ends, if the figure is a range or an end of one."""
    between = text[clause[0].end : clause[-1].start]  # nothing, in "May 3-7"
    joined = len(clause) == 2 and (not between or _UP_TO.fullmatch(between))
    values = tuple(value for each in (clause if joined else [figure]) for value in values_of(each))
    return values if len(values) == 2 else ()


def end_named(before: str) -> int | None:
    """0 if these words lead up to when something begins, and 1 if to when it ends."""
    verb = _BEGINS_OR_ENDS.search(before)
    return int(not verb["begins"]) if verb else None
