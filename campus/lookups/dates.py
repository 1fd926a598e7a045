"""Academic dates, and the days between them."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from django.utils.translation import gettext_noop
from pydantic import Field

from campus.models import AcademicDate, Source
from corpus.citing import Passage
from corpus.language.semesters import Term, find_terms
from corpus.markup import escape

from .base import LookUp, ToolArguments
from .calendar import MOST_ROWS, Calendar, Entry, concepts, is_exact
from .findings import Finding, Json, Statement, cite, found, stated
from .indexes import Facts
from .periods import find_period
from .wording import counted, day, days, listed, span

MOMENT = "`today`, a date as YYYY-MM-DD, or a calendar entry such as `Fall 2026 classes end`."
MOST_SHOWN = 40


class FindArguments(ToolArguments):
    event: str = Field(
        "",
        description="Such as `classes begin`, `finals` or `drop`, or days: `March 3`. Empty: all.",
    )
    term: str = Field("", description="Such as `Fall 2026`, `spring` or `2027`. By default the next one.")


class BetweenArguments(ToolArguments):
    start: str = Field("today", min_length=1, description=MOMENT)
    end: str = Field(min_length=1, description=MOMENT)


def split_term(text: str) -> tuple[str, Term]:
    """The text without the first term that it names, and that term."""
    for match, term in find_terms(text):
        return f"{text[: match.start()]} {text[match.end() :]}", term
    return text, Term()


def _title(entries: list[Entry], among: list[Entry]) -> str:
    """Sessions are named only where they differ."""
    row = entries[0].row
    namesakes = [each for each in among if (each.row.name, each.term) == (row.name, entries[0].term)]
    sessions = listed(each.row.session for each in entries) if len(namesakes) > len(entries) else ""
    notes = ", ".join(filter(None, [row.term, sessions, row.audience]))
    return f"{row.name} ({notes})" if notes else row.name


def source_of(row: AcademicDate) -> Passage:
    text = " ".join(filter(None, [f"{row}", row.session])) + f": {days(row.start, row.end)}"
    return cite(row, text, "Academic calendar" if row.source.kind == Source.Kind.FILE else "")


def _when(row: AcademicDate) -> str:
    if not row.end:
        return f"**{day(row.start)}**"
    length = counted((row.end - row.start).days + 1, "day")
    return f"**{span(row.start, row.end)}** ({length}, ending on {row.end:%A, %B} {row.end.day})"


def _distance(entry: Entry, today: date) -> str:
    ahead = (entry.row.start - today).days
    if entry.last_day < today:
        return "That has passed."
    if ahead > 0:
        return f"{'It starts' if entry.row.end else 'That is'} in {counted(ahead, 'day')}."
    left = (entry.last_day - today).days
    return f"It is under way and ends in {counted(left, 'day')}." if left else "That is today."


def _find(arguments: FindArguments) -> Finding | None:
    facts = Facts()
    today = facts.today
    event, inside = split_term(arguments.event)
    term = Term.named(arguments.term) if arguments.term else inside
    if arguments.term and not str(term):
        return None
    period = find_period(arguments.event, facts.now)
    period = period if period and period.said == arguments.event.lower() else None
    calendar = facts[Calendar]
    entries = calendar.during(*period.days) if period else calendar.matching(event, term, today)
    same: dict[object, list[Entry]] = {}
    for entry in entries:
        same.setdefault((entry.row.name, entry.row.start, entry.row.end), []).append(entry)
    if not same:
        return None
    groups, statements = list(same.values())[:MOST_SHOWN], []
    items: list[Json] = []
    for group in groups:
        row, title = group[0].row, _title(group, entries)
        text = f"{escape(title)}: {_when(row)}. {_distance(group[0], today)}"
        statements.append(Statement(f"- {text}" if groups[1:] else text, [source_of(row)]))
        items.append({"title": title, "url": row.link} | stated(row, "start", "end"))
    days_asked = (entry.row.start if "BEGIN" in concepts(event) else entry.last_day for entry in entries)
    stale = not (term.year or period) and max(days_asked) < today
    statements = statements if not concepts(event) else statements[:MOST_ROWS]
    statements += [Statement("The calendar I have lists no later date for this.")] if stale else []
    data = [
        {key: value for key, value in item.items() if key != "url"}
        | {"days_from_today": (item["start"] - today).days}
        for item in items
    ]
    upcoming = [item for item in items if (item.get("end") or item["start"]) >= today]
    cards = [{"type": "dates", "title": "Academic calendar", "items": upcoming}] if upcoming else []
    return found({"today": today, "dates": data}, statements, cards, sure=not stale)


@dataclass(frozen=True)
class Moment:
    day: date
    label: str
    sources: tuple[Passage, ...] = ()


def _moments(text: str, calendar: Calendar, today: date, after: date | None = None) -> list[Moment]:
    """With no `after`, they start the count, so a run of days counts from its last one."""
    if text.lower() in ("today", "now"):
        return [Moment(today, "today")]
    with suppress(ValueError):
        return [Moment(date.fromisoformat(text), "")]
    event, term = split_term(text)
    asked = concepts(event)
    entries = [
        entry for entry in calendar.matching(event, term, after or today) if asked and is_exact(entry, asked)
    ]
    entries = [entry for entry in entries if "TERM" in asked & entry.name] or entries
    moments = {}
    for entry in entries:
        ending = entry.row.end and (asked & {"END", "DUE"} or not (after or "BEGIN" in asked))
        label = f"{'the end of ' if ending else ''}{_title([entry], entries)}"
        when = entry.last_day if ending else entry.row.start
        moments[when] = Moment(when, label, (source_of(entry.row),))
    terms = {entry.term for entry in entries}
    return list(moments.values()) if len(terms) == 1 else list(moments.values())[:1]


def _between(arguments: BetweenArguments) -> Finding | None:
    facts = Facts()
    calendar, today = facts[Calendar], facts.today
    starts = _moments(arguments.start, calendar, today)
    ends = _moments(arguments.end, calendar, today, starts[0].day) if starts else []
    if not 0 < len(starts) * len(ends) <= 4:
        return None
    statements: list[Statement] = []
    spans: list[Json] = []
    for start, end in ((start, end) for start in starts for end in ends):
        first, last = sorted((start, end), key=lambda moment: moment.day)
        length = (last.day - first.day).days
        weeks, rest = divmod(length, 7)
        in_weeks = listed(counted(n, unit) for n, unit in ((weeks, "week"), (rest, "day")) if n)
        text = (
            f"{'Or' if spans else 'It is'} **{counted(length, 'day')}**{f' ({in_weeks})' if weeks else ''}:"
        )
        statements += [Statement(text), _said("from", first), _said("to", last)]
        spans.append({"start": start.day, "end": end.day, "days": (end.day - start.day).days})
    return found({"spans": spans}, statements)


def _said(edge: str, moment: Moment) -> Statement:
    return Statement(f"- {edge} {day(moment.day)}: {escape(moment.label)}".rstrip(": "), moment.sources)


FIND = LookUp(
    "academic_dates",
    "Dates in the academic calendar (terms, finals, breaks, holidays, registration, deadlines), each with "
    "the days from today.",
    FindArguments,
    _find,
    model=AcademicDate,
    activity=gettext_noop("Checking the academic calendar"),
    search_for="academic calendar",
)
BETWEEN = LookUp(
    "days_between",
    "Count the days from one date or calendar entry to another. Use it instead of doing the arithmetic.",
    BetweenArguments,
    _between,
    model=AcademicDate,
    activity=gettext_noop("Counting days"),
    search_for="academic calendar",
)
