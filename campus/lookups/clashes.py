"""Whether classes meet at the same time."""

import re
from datetime import date
from itertools import combinations, product

from django.utils.translation import gettext_noop
from pydantic import Field

from campus.models import Section
from corpus.language.courses import normalise_code
from corpus.language.semesters import Term
from corpus.markup import escape

from .base import LookUp, ToolArguments
from .findings import Finding, Statement, found
from .indexes import Facts
from .schedule import Schedule, as_classes, described, name_of, source_of, terms_meant
from .sections import MOST_SHOWN, TERM


class ClashArguments(ToolArguments):
    classes: list[str] = Field(
        min_length=2, max_length=8, description="Such as `CS 2400 section 01`, or a code for any section."
    )
    term: str = Field("", description=TERM)


def _overlap(one: Section, other: Section) -> bool:
    if not (one.start_time and one.end_time and other.start_time and other.end_time):
        return False
    last_start = max(one.start_date or date.min, other.start_date or date.min)
    same_weeks = last_start <= min(one.end_date or date.max, other.end_date or date.max)
    same_hours = one.start_time < other.end_time and other.start_time < one.end_time
    return same_weeks and same_hours and bool(set(one.days) & set(other.days))


def _code_and_section(name: str, schedule: Schedule) -> tuple[str, str]:
    parts = re.fullmatch(r"(?i)(.*\d[a-z]*)(?: *(?:section|sec\.?|#) *|[-. ])(\w{1,3})", name)
    if normalise_code(name) in schedule.codes or not parts:
        return normalise_code(name), ""
    return normalise_code(parts[1]), parts[2]


def _is_section(row: Section, number: str) -> bool:
    return row.section.upper().lstrip("0") == number.upper().lstrip("0")


def _choices(names: list[str], schedule: Schedule) -> dict[str, list[Section]]:
    """For each name, the sections of every term that it could mean."""
    meant = {name: _code_and_section(name, schedule) for name in names}
    codes = {code for code, _ in meant.values()}
    rows = Section.objects.live().filter(code__in=codes).order_by("section", "pk").merged()
    return {
        name: [row for row in rows if row.code == code and (not section or _is_section(row, section))]
        for name, (code, section) in meant.items()
    }


def _clashes(arguments: ClashArguments) -> Finding | None:
    facts = Facts()
    today, schedule = facts.today, facts[Schedule]
    rows = _choices(arguments.classes, schedule)
    terms = terms_meant(schedule, [row for each in rows.values() for row in each], arguments.term, today)
    options = {name: as_classes([row for row in each if row.term in terms]) for name, each in rows.items()}
    if len(options) < 2 or not all(options.values()):
        return None
    term, statements, clashes = schedule.terms[terms[0]], [], []
    for first, second in combinations(options, 2):
        pairs = list(product(options[first], options[second]))
        clashing = [(a, b) for a, b in pairs if any(_overlap(*both) for both in product(a, b))]
        clashes += [[name_of(a), name_of(b)] for a, b in clashing]
        if not clashing or len(clashing) == len(pairs):
            verdict = "**clash**" if clashing else "**do not clash** at their listed times"
        else:
            verdict = f"clash in {len(clashing)} of their {len(pairs)} pairings of sections. These two fit"
        shown = next((pair for pair in pairs if pair not in clashing), pairs[0])
        when = f"In {escape(terms[0])}, " if terms[0] else ""
        statements.append(Statement(f"{when}{escape(first)} and {escape(second)} {verdict}:"))
        statements += [Statement(f"- {escape(described(each))}", [source_of(each)]) for each in shown]
    stale = term.is_over(today) and not Term.named(arguments.term).year
    data = {"term": terms[0], "count": len(clashes), "clashes": clashes[:MOST_SHOWN]}
    return found(data, statements, sure=not stale)


CLASHES = LookUp(
    "check_time_clashes",
    "Which of these classes meet at the same time, taken two at a time.",
    ClashArguments,
    _clashes,
    model=Section,
    activity=gettext_noop("Checking for time clashes"),
    search_for="class schedule",
)
