"""Whether the campus is closed, and whether classes meet, on a day or in a week."""

from datetime import date, timedelta
from itertools import groupby
from typing import Literal

from django.utils.translation import gettext_noop
from pydantic import Field

from campus.models import AcademicDate
from corpus.markup import escape

from .base import LookUp, ToolArguments
from .calendar import Calendar
from .dates import source_of, split_term
from .findings import Finding, Statement, found
from .indexes import Facts
from .periods import find_period
from .wording import day, days
from .year import Day, State, Year

MOST_DAYS = 31
SAID: dict[State, str] = {
    "closed": "the campus is **closed**",
    "holiday": "a **holiday**, which usually means closed offices and no classes",
    "no classes": "**no classes**",
    "finals": "**final exams**, in place of the usual classes",
    "classes": "**classes meet**",
    "weekend": "the weekend, when only weekend classes meet",
    "between terms": "**no classes**, as it falls between the terms that the calendar lists",
    "unknown": "the calendar I have does not say whether classes meet",
}


class Arguments(ToolArguments):
    when: str = Field(
        "today", description="Such as `tomorrow`, `this week`, `2027-03-01` or `Labor Day`: a month at most."
    )
    about: Literal["campus", "classes"] = "campus"


def _days_meant(when: str, facts: Facts) -> list[date]:
    if period := find_period(when or "today", facts.now):
        first, last = period.days
    elif when.strip() and (entries := facts[Calendar].matching(*split_term(when), facts.today)):
        first, last = entries[0].row.start, entries[0].last_day
    else:
        return []
    first = facts.today if first < facts.today <= last else first
    return (
        [first + timedelta(n) for n in range((last - first).days + 1)]
        if (last - first).days < MOST_DAYS
        else []
    )


def _reason(found_day: Day) -> str:
    if found_day.state in ("classes", "weekend"):
        return f" ({found_day.grounds[0].term})"
    if len(found_day.grounds) == 1:
        return f" ({escape(found_day.grounds[0].row.name)})"
    edges = (
        f"{each.row}: {day(each.row.start if 'BEGIN' in each.name else each.last_day)}"
        for each in found_day.grounds
    )
    return f" ({escape('; '.join(edges))})" if found_day.grounds else ""


def _find(arguments: Arguments) -> Finding | None:
    facts = Facts()
    year = facts[Year]
    states = {when: year.on(when) for when in _days_meant(arguments.when, facts)}
    if all(each.state == "unknown" for each in states.values()):
        return None
    statements = []
    for each, run in groupby(states, states.__getitem__):
        dates = list(run)
        text = f"- {days(dates[0], dates[-1])}: {SAID[each.state]}{_reason(each)}."
        statements.append(Statement(text, [source_of(entry.row) for entry in each.grounds]))
    kinds = {each.state for each in states.values()}
    sure = "unknown" not in kinds
    if kinds & {"classes", "weekend"} or (arguments.about == "campus" and kinds != {"closed"}):
        if not year.lists_holidays_near(min(states)):
            statements.append(
                Statement("The calendar I have lists no holidays or closures, so check for one.")
            )
            sure = False
        elif arguments.about == "campus":
            ordinary = kinds - {"closed", "holiday"}
            note = f"It lists no {'other ' * (ordinary != kinds)}closure then. " if ordinary else ""
            statements.append(Statement(f"{note}Offices and buildings keep their own hours."))
    data = {
        "today": facts.today,
        "days": [{"date": when, "state": each.state} for when, each in states.items()],
    }
    return found(data, [Statement("By the academic calendar:"), *statements], sure=sure)


FIND = LookUp(
    "campus_open",
    "Whether the campus is closed and whether classes meet, on a day or in a week, by the academic calendar.",
    Arguments,
    _find,
    model=AcademicDate,
    activity=gettext_noop("Checking the academic calendar"),
    search_for="campus closed holidays",
)
