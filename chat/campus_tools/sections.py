"""The class schedule: who teaches what and when, and the seats left."""

import re
from collections import defaultdict
from datetime import date, time
from typing import Literal

from pydantic import Field, model_validator

from campus.codes import normalise_code
from campus.models import Section
from campus.models.academics import DAY_LETTERS
from chat.rendering import escape
from chat.tools import Passage, ToolArguments

from .catalog import Catalog, subject_of
from .findings import Finding, Json, Statement, campus_tool, cite, found, stated
from .indexes import Facts, Index
from .matching import respellings, words
from .terms import Term
from .wording import clock, counted, listed

Day = Literal["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
DAYS = dict(zip(DAY_LETTERS, Day.__args__, strict=True))  # type: ignore[attr-defined]
TERM = "Such as `Fall 2026` or `next semester`. By default the current term, or else the latest."
NOBODY = {"staff", "tba", "tbd", "instructor", "to", "be", "announced"}
MOST_TOLD, MOST_SHOWN = 8, 30
Class = list[Section]  # one record for each weekly pattern


class FindArguments(ToolArguments):
    course: str = Field("", description="A code, a title, or a subject such as `MATH`.")
    instructor: str = ""
    term: str = Field("", description=TERM)
    days: list[Day] = Field([], max_length=7, description="Only sections that meet on one of these days.")
    after: time | None = Field(None, description="Only those that start at or after this time, as HH:MM.")
    before: time | None = Field(None, description="Only those that start before this time.")
    mode: str = Field("", description="A word of the mode of instruction, such as `online`.")
    open_only: bool = Field(False, description="Leave out sections known to be full.")

    @model_validator(mode="after")
    def _narrowed(self) -> "FindArguments":
        if not (self.course or self.instructor or self.term or self.days):
            raise ValueError("give a course, an instructor, a term or days")
        return self


class Schedule(Index):
    model = Section

    def __init__(self) -> None:
        rows = list(Section.objects.live().values_list("term", "code", "instructor").distinct())
        self.terms = {name: Term.named(name) for name in {term for term, _, _ in rows}}
        self.codes = {code for _, code, _ in rows}
        self.subjects = {subject_of(code) for code in self.codes}
        self.teachers: dict[str, set[str]] = defaultdict(set)
        for instructor in {instructor for _, _, instructor in rows}:
            for word in set(words(instructor)) - NOBODY:
                self.teachers[word].add(instructor)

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


def _seats(row: Section) -> int | None:
    if row.seats_open is None and row.capacity is not None and row.enrolled is not None:
        return max(0, row.capacity - row.enrolled)
    return row.seats_open


def _meets(meetings: Class) -> str:
    def pattern(row: Section) -> str:
        hours = " to ".join(clock(moment) for moment in (row.start_time, row.end_time) if moment)
        return f"{listed(DAYS[letter] for letter in row.days)} {hours}".strip()

    return "; ".join(dict.fromkeys(filter(None, map(pattern, meetings)))) or "no set time"


def name_of(meetings: Class) -> str:
    return meetings[0].code + (f" section {meetings[0].section}" if meetings[0].section else "")


def _room_left(row: Section) -> str:
    seats = _seats(row)
    parts = [f"{counted(seats, 'seat')} open"] if seats is not None else []
    parts += [f"capacity {row.capacity}"] if seats is None and row.capacity is not None else []
    return ", ".join(parts + ([f"{row.waitlist} on the waitlist"] if row.waitlist else []))


def described(meetings: Class) -> str:
    row = meetings[0]
    parts = [_meets(meetings), row.room, row.mode, row.instructor and f"taught by {row.instructor}"]
    return f"{name_of(meetings)}: {', '.join(filter(None, [*parts, _room_left(row)]))}"


def source_of(meetings: Class) -> Passage:
    return cite(meetings[0], f"{meetings[0].term} {described(meetings)}")


def _fits(row: Section, arguments: FindArguments) -> bool:
    start = row.start_time
    return (
        (not arguments.days or any(DAYS[letter] in arguments.days for letter in row.days))
        and (not arguments.after or (start is not None and start >= arguments.after.replace(tzinfo=None)))
        and (not arguments.before or (start is not None and start < arguments.before.replace(tzinfo=None)))
        and not (arguments.open_only and _seats(row) == 0)
        and _has_mode(row, arguments.mode)
    )


def _has_mode(row: Section, mode: str) -> bool:
    said = f"{row.mode} {row.room}".lower()
    remote = re.search(r"online|remote|(?<!hybrid )\b(?:a|bi)?synchronous|virtual", said)
    return bool(remote) if mode.lower() == "online" else mode.lower() in said


def _conditions(arguments: FindArguments) -> str:
    parts = [
        arguments.days and f"on {listed(arguments.days, 'or')}",
        arguments.after and f"starting at {clock(arguments.after)} or later",
        arguments.before and f"starting before {clock(arguments.before)}",
        arguments.mode and f"taught {arguments.mode}",
        arguments.open_only and "not known to be full",
    ]
    return ", ".join(str(part) for part in parts if part)


def _matching(arguments: FindArguments, facts: Facts) -> tuple[list[Section], str] | None:
    """The sections of every term, and what they are in words. None if the course or teacher is unknown."""
    schedule, rows, what = facts[Schedule], Section.objects.live(), ""
    if code := normalise_code(arguments.course):
        codes = [code] if code in schedule.codes else facts[Catalog].named(arguments.course)
        if code in schedule.subjects:
            rows, what = rows.filter(code__startswith=f"{code} "), f" of {code} courses"
        elif codes:
            rows, what = rows.filter(code__in=codes), f" of {listed(codes)}"
        else:
            return None
    if arguments.instructor:
        if not (names := schedule.instructors(arguments.instructor)):
            return None
        rows = rows.filter(instructor__in=names)
    return rows.order_by("code", "section", "class_number", "pk").merged(), what


def _find(arguments: FindArguments) -> Finding | None:
    facts = Facts()
    if not (matching := _matching(arguments, facts)):
        return None
    rows, what = matching
    if not (terms := terms_meant(facts[Schedule], rows, arguments.term, facts.today)):
        return None
    everything = as_classes([row for row in rows if row.term in terms])
    classes = [each for each in everything if any(_fits(row, arguments) for row in each)]
    term = facts[Schedule].terms[terms[0]]
    name = str(term) or terms[0]
    stale = term.is_over(facts.today) and not Term.named(arguments.term).year
    if stale and not everything:
        return None
    if arguments.instructor:
        teachers = sorted({each[0].instructor for each in everything}) or [arguments.instructor]
        what += f" taught by {' or '.join(teachers[:4])}"
    opening = f"The {name} schedule lists {counted(len(everything), 'section')}{what}".replace("  ", " ")
    opening += (
        f", {len(classes) or 'none'} of them {conditions}." if (conditions := _conditions(arguments)) else "."
    )
    any_row = everything[0][0] if everything else Section.objects.live().filter(term__in=terms)[0]
    statements = [Statement(escape(opening), [cite(any_row, opening)])]
    statements += [
        Statement(f"- {escape(described(each))}", [source_of(each)]) for each in classes[:MOST_TOLD]
    ]
    if classes[MOST_TOLD:] and not arguments.instructor:
        teachers = sorted({row.instructor for each in classes for row in each} - {""})
        if 0 < len(teachers) <= MOST_SHOWN / 2:
            statements.append(
                Statement(f"The instructors of all {len(classes)}: {escape('; '.join(teachers))}.")
            )
    statements += [Statement(f"{name} is over, and I have no later schedule for this.")] if stale else []
    data = {"term": name, "count": len(classes), "sections": list(map(_data, classes[:MOST_SHOWN]))}
    cards = [_table(f"Sections{what}, {name}", classes)] if classes[MOST_TOLD:] else []
    return found(data, statements, cards, sure=not stale)


def _data(meetings: Class) -> Json:
    fields = (
        "code",
        "section",
        "class_number",
        "title",
        "instructor",
        "room",
        "mode",
        "capacity",
        "waitlist",
    )
    return stated(meetings[0], *fields) | {"meets": _meets(meetings), "seats_open": _seats(meetings[0])}


def _table(title: str, classes: list[Class]) -> Json:
    rows = [
        [name_of(c), _meets(c), c[0].room, c[0].instructor, _room_left(c[0])] for c in classes[:MOST_SHOWN]
    ]
    columns = ["Class", "Meets", "Room", "Instructor", "Seats"]
    note = f"Showing {len(rows)} of {len(classes)}" if len(rows) < len(classes) else ""
    return {"type": "table", "title": title, "columns": columns, "rows": rows, "note": note}


FIND = campus_tool(
    "find_sections",
    "Class sections by course, instructor, term, day or time: how many there are, when and where each "
    "meets, who teaches it, and seats where the schedule gives them.",
    FindArguments,
    _find,
    model=Section,
    activity="Checking the class schedule",
    search_for="class schedule",
)
