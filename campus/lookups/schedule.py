"""What the class schedule holds, which term is meant, and a class in words."""

from collections import defaultdict
from datetime import date
from typing import Literal, get_args

from campus.models import Section
from campus.models.academics import DAY_LETTERS
from corpus.citing import Passage
from corpus.language.semesters import Term

from .catalog import MOST_NAMESAKES, subject_of, with_numerals
from .findings import cite
from .indexes import Index
from .matching import respellings, stems, words
from .wording import clock, counted, listed

Day = Literal["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
DAYS = dict(zip(DAY_LETTERS, get_args(Day), strict=True))
NOBODY = {"staff", "tba", "tbd", "instructor", "to", "be", "announced"}
Class = list[Section]  # one record for each weekly pattern


class Schedule(Index):
    model = Section

    def __init__(self) -> None:
        rows = list(Section.objects.live().values_list("term", "code", "instructor", "title").distinct())
        self.terms = {name: Term.named(name) for name in {term for term, *_ in rows}}
        self.codes = {code for _, code, *_ in rows}
        self._titled: dict[frozenset[str], set[str]] = defaultdict(set)
        for code, title in {(code, title) for _, code, _, title in rows}:
            self._titled[stems(title)].add(code)
        self.subjects = {subject_of(code) for code in self.codes}
        self.teachers: dict[str, set[str]] = defaultdict(set)
        for instructor in {instructor for _, _, instructor, _ in rows}:
            for word in set(words(instructor)) - NOBODY:
                self.teachers[word].add(instructor)

    def titled(self, title: str) -> list[str]:
        """The codes of the few courses with this whole title. They need not be in the catalog."""
        codes = self._titled.get(stems(with_numerals(title)), set()) if stems(title) else set()
        return sorted(codes) if len(codes) <= MOST_NAMESAKES else []

    def instructors(self, name: str) -> set[str]:
        each = [
            {full for known in respellings(word, self.teachers) for full in self.teachers[known]}
            for word in words(name)[:6]
        ]
        return set.intersection(*each) if each else set()


def terms_meant(schedule: Schedule, rows: list[Section], asked: str, today: date) -> list[str]:
    """The names of the one term meant. Where none is asked for, it is one in which these classes meet."""
    wanted = Term.named(asked).among(schedule.terms.values(), today)
    if wanted is None or (asked and not str(wanted)):
        return [name for name in schedule.terms if name.lower() == asked.lower()]
    names = {row.term for row in rows} if rows and not asked else schedule.terms
    known = {term for name, term in schedule.terms.items() if name in names and wanted.admits(term)}
    ordered = sorted(known, key=lambda term: term.order)
    chosen = next((term for term in ordered if not term.is_over(today)), ordered[-1] if ordered else None)
    return [name for name, term in schedule.terms.items() if term == chosen]


def as_classes(rows: list[Section]) -> list[Class]:
    grouped = defaultdict(list)
    for row in rows:
        grouped[row.term, row.code, row.section, row.class_number].append(row)
    return list(grouped.values())


def seats_of(row: Section) -> int | None:
    if row.closed:
        return 0
    if row.seats_open is None and row.capacity is not None and row.enrolled is not None:
        return max(0, row.capacity - row.enrolled)
    return row.seats_open


def each_of(meetings: Class, name: str) -> list[str]:
    """The different values that a class's meetings have for a field."""
    return list(dict.fromkeys(filter(None, (getattr(row, name) for row in meetings))))


def shared(meetings: Class, name: str) -> str:
    """The value that every meeting has, if there is one."""
    values = {getattr(row, name) for row in meetings}
    return values.pop() if len(values) == 1 else ""


def meets(meetings: Class) -> str:
    """When, and for each meeting whatever it does not share with the others."""

    def pattern(row: Section) -> str:
        hours = " to ".join(clock(moment) for moment in (row.start_time, row.end_time) if moment)
        own = {
            name: getattr(row, name) for name in ("room", "mode", "instructor") if not shared(meetings, name)
        }
        parts = [
            f"{listed(DAYS[letter] for letter in row.days)} {hours}".strip() or "no set time",
            own.get("room") and f"in {row.room}",
            own.get("mode") and f"({row.mode})",
            own.get("instructor") and f"with {row.instructor}",
        ]
        return " ".join(filter(None, parts))

    return "; ".join(dict.fromkeys(map(pattern, meetings)))


def name_of(meetings: Class) -> str:
    return meetings[0].code + (f" section {meetings[0].section}" if meetings[0].section else "")


def room_left(row: Section) -> str:
    seats = seats_of(row)
    parts = ["closed"] if row.closed else [f"{counted(seats, 'seat')} open"] if seats is not None else []
    parts += [f"capacity {row.capacity}"] if seats is None and row.capacity is not None else []
    return ", ".join(parts + ([f"{row.waitlist} on the waitlist"] if row.waitlist else []))


def described(meetings: Class) -> str:
    row = meetings[0]
    room, mode, instructor = (shared(meetings, name) for name in ("room", "mode", "instructor"))
    parts = [meets(meetings), room, mode, instructor and f"taught by {instructor}"]
    number = row.class_number and f"class number {row.class_number}"
    return f"{name_of(meetings)}: {', '.join(filter(None, [*parts, room_left(row), number]))}"


def title_for(row: Section) -> str:
    return f"Class schedule, {row.term}".rstrip(", ")


def source_of(meetings: Class) -> Passage:
    return cite(meetings[0], f"{meetings[0].term} {described(meetings)}", title_for(meetings[0]))
