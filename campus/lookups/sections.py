"""The class schedule: who teaches what and when, and the seats left."""

import re
from datetime import time

from django.utils.translation import gettext_noop
from pydantic import Field, model_validator

from campus.models import Section
from corpus.language.courses import normalise_code
from corpus.language.semesters import Term
from corpus.markup import escape

from .base import LookUp, ToolArguments
from .catalog import Catalog
from .findings import Finding, Json, Statement, cite, found, stated
from .indexes import Facts
from .schedule import (
    DAYS,
    Class,
    Day,
    Schedule,
    as_classes,
    described,
    each_of,
    meets,
    name_of,
    room_left,
    seats_of,
    source_of,
    terms_meant,
    title_for,
)
from .wording import clock, counted, listed

TERM = "Such as `Fall 2026` or `next semester`. By default the current term, or else the latest."
MOST_TOLD, MOST_SHOWN = 8, 30


class FindArguments(ToolArguments):
    course: str = Field("", description="A code, a title, or a subject such as `MATH`.")
    instructor: str = ""
    term: str = Field("", description=TERM)
    days: list[Day] = Field([], max_length=7, description="Only sections that meet on one of these days.")
    after: time | None = Field(None, description="Only those that start at or after this time, as HH:MM.")
    before: time | None = Field(None, description="Only those that start before this time.")
    mode: str = Field("", description="A word of the mode of instruction, such as `online`.")
    open_only: bool = Field(False, description="Leave out sections known to be full or closed.")

    @model_validator(mode="after")
    def _narrowed(self) -> "FindArguments":
        if not (self.course or self.instructor or self.term or self.days):
            raise ValueError("give a course, an instructor, a term or days")
        return self


def _fits(row: Section, arguments: FindArguments) -> bool:
    start = row.start_time
    return (
        (not arguments.days or any(DAYS[letter] in arguments.days for letter in row.days))
        and (not arguments.after or (start is not None and start >= arguments.after.replace(tzinfo=None)))
        and (not arguments.before or (start is not None and start < arguments.before.replace(tzinfo=None)))
        and not (arguments.open_only and seats_of(row) == 0)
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
        arguments.open_only and "not known to be full or closed",
    ]
    return ", ".join(str(part) for part in parts if part)


def _matching(arguments: FindArguments, facts: Facts) -> tuple[list[Section], str] | None:
    """The sections of every term, and what they are in words. None if the course or teacher is unknown."""
    schedule, rows, what = facts[Schedule], Section.objects.live(), ""
    if code := normalise_code(arguments.course):
        codes = [code] if code in schedule.codes else schedule.titled(arguments.course)
        codes = codes or facts[Catalog].named(arguments.course)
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
    statements = [Statement(escape(opening), [cite(any_row, opening, title_for(any_row))])]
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
    cards = [_table(f"Sections{what}, {name}", classes)] if classes[1:] else []
    return found(data, statements, cards, sure=not stale)


def _data(meetings: Class) -> Json:
    joined = {name: "; ".join(each_of(meetings, name)) for name in ("instructor", "room", "mode")}
    return (
        stated(meetings[0], "code", "section", "class_number", "title", "capacity", "waitlist")
        | {name: value for name, value in joined.items() if value}
        | {"meets": meets(meetings), "seats_open": seats_of(meetings[0])}
    )


def _table(title: str, classes: list[Class]) -> Json:
    rows = [
        [
            name_of(c),
            meets(c),
            *("; ".join(each_of(c, name)) for name in ("room", "instructor")),
            room_left(c[0]),
        ]
        for c in classes[:MOST_SHOWN]
    ]
    columns = ["Class", "Meets", "Room", "Instructor", "Seats"]
    note = f"Showing {len(rows)} of {len(classes)}" if len(rows) < len(classes) else ""
    return {"type": "table", "title": title, "columns": columns, "rows": rows, "note": note}


FIND = LookUp(
    "find_sections",
    "Class sections by course, instructor, term, day or time: how many there are, when and where each "
    "meets, who teaches it, and seats where the schedule gives them.",
    FindArguments,
    _find,
    model=Section,
    activity=gettext_noop("Checking the class schedule"),
    search_for="class schedule",
)
