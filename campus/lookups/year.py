"""What kind of day a date is, by the academic calendar."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

from campus.models import AcademicDate
from corpus.language.semesters import Term
from corpus.language.words import any_of, folded

from .calendar import FRAME, Calendar, Entry
from .indexes import Facts, Index

State = Literal["closed", "holiday", "no classes", "finals", "classes", "weekend", "between terms", "unknown"]
_CAMPUS = r"(?:campus|university|college|institute|school|all offices)"
CLOSED = any_of(
    rf"{_CAMPUS} (?:is |will be )?clos(?:ed|ure)", r"(?:holiday|winter|weather) closure", r"^closed"
)
NO_CLASSES = any_of(
    r"no (?:classes|instruction)", r"classes (?:are )?(?:cancell?ed|suspended|not held|do not meet)"
)
AS_USUAL = any_of(r"(?<!no )classes (?:are |will )?(?:be )?(?:held|meet|in session|resume)")
HOLIDAY = any_of(
    r"holidays?|observed|thanksgiving|juneteenth|christmas|new years|martin luther king|mlk",
    r"cesar chavez",
    r"(?:labor|memorial|independence|veterans|presidents) day",
)
LONGEST_GAP = timedelta(days=130)


@dataclass(frozen=True)
class Day:
    state: State
    grounds: tuple[Entry, ...] = ()


def _kind(entry: Entry) -> State | None:
    """Asides are left out: a break's may name the one day of it that is a holiday."""
    name = folded(re.sub(r"\([^()]*\bexcept\b.*?\)", "", entry.row.name))
    said = f"{name} {folded(entry.row.description[:200])}"
    if AS_USUAL.search(said) or entry.name & {"DUE", "REGISTER", "PAY", "APPLY"}:
        return None
    if CLOSED.search(said):
        return "closed"
    if NO_CLASSES.search(said) or ("BREAK" in entry.name and not entry.name & {"END"}):
        return "no classes"
    if HOLIDAY.search(name):
        return "holiday"
    return "finals" if _subject(entry) == {"FINALS"} and not entry.name & {"CLASS", "END"} else None


def _subject(entry: Entry) -> set[str]:
    return {word for word in entry.name - FRAME if not word.isdigit()}


def _terms(entries: list[Entry]) -> Iterator[tuple[Entry | None, Entry | None]]:
    """For each term, the first start and the last end of its classes, or failing that of the term itself."""
    edges: dict[Term, list[Entry]] = defaultdict(list)
    for entry in entries:
        if not _subject(entry) and entry.name & {"CLASS", "TERM"}:
            edges[entry.term].append(entry)
    for own in edges.values():
        starts, ends = ([each for each in own if edge in each.name] for edge in ("BEGIN", "END"))
        yield (
            min(starts, key=lambda each: ("CLASS" not in each.name, each.row.start), default=None),
            max(ends, key=lambda each: ("CLASS" in each.name, each.last_day), default=None),
        )


class Year(Index):
    """What the campus's own calendar rows say of each day."""

    model = AcademicDate

    def __init__(self) -> None:
        entries = [entry for entry in Facts()[Calendar].entries if not entry.audience]
        self.marked = [(kind, entry) for entry in entries if (kind := _kind(entry))]
        self.terms = list(_terms(entries))

    def on(self, when: date) -> Day:
        for state in ("closed", "holiday", "no classes"):
            if grounds := self._marked(state, when):
                return Day(state, grounds)
        for start, end in self.terms:
            if start and end and start.row.start <= when <= end.last_day and not self._finals(end, when):
                return Day("classes" if when.weekday() < 5 else "weekend", (start, end))
        if grounds := self._marked("finals", when):
            return Day("finals", grounds)
        edges = [(edge.last_day, n, edge) for term in self.terms for n, edge in enumerate(term) if edge]
        before = max((edge for edge in edges if edge[0] < when), key=lambda edge: edge[:2], default=None)
        after = min((edge for edge in edges if edge[0] >= when), key=lambda edge: edge[:2], default=None)
        if before and after and (before[1], after[1]) == (1, 0) and after[0] - before[0] < LONGEST_GAP:
            return Day("between terms", (before[2], after[2]))
        return Day("unknown")

    def lists_holidays_near(self, when: date) -> bool:
        """If it does not, its silence about a day proves little."""
        off = (entry for kind, entry in self.marked if kind in ("closed", "holiday"))
        return any(abs(entry.row.start - when) < LONGEST_GAP for entry in off)

    def _marked(self, state: str, when: date) -> tuple[Entry, ...]:
        return tuple(e for kind, e in self.marked if kind == state and e.row.start <= when <= e.last_day)[:1]

    def _finals(self, end: Entry, when: date) -> bool:
        """The end of a term, unlike that of its classes, comes after the finals."""
        return "CLASS" not in end.name and bool(self._marked("finals", when))
