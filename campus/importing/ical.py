"""iCalendar: one row for each occurrence of each event."""

import re
import time as clock
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo, available_timezones

from icalendar import Calendar, Component

from campus.models import Profile
from corpus.language.semesters import find_term
from corpus.markup import tidy
from corpus.page import UnreadableError
from corpus.readers.text import decode

from .repeats import DAY, Clock, every, time_of
from .table import MAX_ROWS, TOO_MANY_ROWS, Problem, Table

DETAILS = ["status", "location", "description", "url"]
COLUMNS = ["title", "start", "end", *DETAILS, "private", "categories", "uid", "term", "session"]
MAX_SECONDS = 30
ENOUGH_FOR_A_HABIT = 3
MALFORMED = (ValueError, TypeError, KeyError, AttributeError, OverflowError, OSError)


def read(kind: str, content: bytes, name: str) -> Table:
    if kind not in ("events", "calendar"):
        raise UnreadableError("An iCalendar file holds events or the academic calendar.")
    # Publishers fold lines in the middle of a character, which would make the file invalid UTF-8.
    text = decode(re.sub(rb"(\r?\n[ \t])([\x80-\xbf]+)", rb"\2\1", content))
    lines = re.split(r"\r\n?|\n", text.lstrip("\ufeff").strip())
    events = _events(lines)
    starts = [n for n, line in enumerate(lines, 1) if line.strip().upper() == "BEGIN:VEVENT"]
    places = [f"Line {n}" for n in starts] if len(starts) == len(events) else []
    where = {id(event): places[n] if places else f"Event {n + 1}" for n, (event, _) in enumerate(events)}
    table, now, zones = Table(columns=list(COLUMNS)), Profile.current().now(), available_timezones()
    if last_days := _ends_on_last_days([event for event, _ in events]):
        table.notes.append("End dates were read as last days: one-day events end on the day they start.")
    zone_of = {id(event): zone for event, zone in events}
    deadline = clock.thread_time() + MAX_SECONDS
    for series, changes in _series([event for event, _ in events]):
        first = changes[0] if series is None else series
        named = (_text(first, "X-LIVEWHALE-TIMEZONE"), zone_of[id(first)])
        times = Clock(now, next((ZoneInfo(zone) for zone in named if zone in zones), None), last_days)
        try:
            if "RRULE" in first and times.starts_off_its_rule(first):
                del first["RRULE"]
                note = "its start does not fit its monthly rule, so it is not repeated."
                table.notes.append(f"{where[id(first)]}: {note}")
            table.rows += [(where[id(event)], row) for event, row in _rows(series, changes, times)]
        except MALFORMED as error:
            title = (
                "" if _details(first)["private"] else _text(first, "SUMMARY")
            )  # which keeps the old record
            table.problems.append(Problem(where[id(first)], tidy(str(error))[:200], (title,)))
        if len(table.rows) > MAX_ROWS:
            raise UnreadableError(TOO_MANY_ROWS)
        if clock.thread_time() > deadline:
            raise UnreadableError(f"Its repeating events take more than {MAX_SECONDS} seconds to work out.")
    return table


def _events(lines: list[str]) -> list[tuple[Component, str]]:
    """Each with the zone that its calendar names."""
    # Spaces at the end of a line count only where the next line continues it.
    text = "\n".join(a if b.startswith((" ", "\t")) else a.rstrip() for a, b in pairwise([*lines, ""]))
    if lines[0].strip().upper() != "BEGIN:VCALENDAR":
        raise UnreadableError("It is not iCalendar: it does not start with BEGIN:VCALENDAR.")
    if not text.upper().endswith("END:VCALENDAR"):
        raise UnreadableError("The calendar is cut short: it does not end with END:VCALENDAR.")
    try:
        calendars = Calendar.from_ical(text.encode(), multiple=True)
        return [(event, _text(each, "X-WR-TIMEZONE")) for each in calendars for event in each.walk("VEVENT")]
    except (*MALFORMED, RecursionError) as error:
        raise UnreadableError(f"It is not valid iCalendar ({str(error)[:200]}).") from error


def _series(events: list[Component]) -> Iterator[tuple[Component | None, list[Component]]]:
    """The latest version of each event, with its changed occurrences. Some publishers reuse a UID."""
    latest: dict[tuple[str, str], int] = defaultdict(int)
    for event in events:
        latest[_version_key(event)] = max(latest[_version_key(event)], _sequence(event))
    current = [e for e in events if not _text(e, "UID") or _sequence(e) == latest[_version_key(e)]]
    changes = defaultdict(list)
    for event in current:
        if "RECURRENCE-ID" in event:
            changes[_text(event, "UID") or id(event)].append(event)
    for event in current:
        if "RECURRENCE-ID" not in event:
            yield event, changes.pop(_text(event, "UID"), [])
    yield from ((None, alone) for alone in changes.values())


def _rows(
    series: Component | None, changes: list[Component], times: Clock
) -> Iterator[tuple[Component, dict[str, str]]]:
    usual = {} if series is None else _details(series)
    details = {id(each): usual | {k: v for k, v in _details(each).items() if v} for each in changes}
    for event, start, end, slot in times.occurrences(series, changes):
        last, uid = end if isinstance(end, datetime) else end - DAY, _text(event, "UID")
        when = {"start": start.isoformat(), "end": last.isoformat() if last != start else ""}
        yield (
            event,
            details.get(id(event), usual) | when | {"uid": f"{uid} {_stamp(slot)}" if uid and slot else uid},
        )


def _ends_on_last_days(events: list[Component]) -> bool:
    """By the standard an end date is the day after, but some publishers make a habit of the last day."""
    lengths = [length for event in events if (length := _all_day_length(event)) is not None]
    empty = lengths.count(timedelta())
    return empty >= ENOUGH_FOR_A_HABIT and empty > lengths.count(DAY) and 3 * empty >= len(lengths)


def _details(event: Component) -> dict[str, str]:
    categories = [
        tidy(str(c)) for listing in every(event, "CATEGORIES") for c in getattr(listing, "cats", [])
    ]
    term, _, session = next(filter(find_term, categories), "").partition(" - ")
    details = {name: _text(event, name) for name in DETAILS}
    title = _text(event, "SUMMARY")
    return details | {
        "title": title,
        # RFC 5545, section 3.8.1.3: a class that is not known counts as private.
        "private": "" if _text(event, "CLASS").upper() in ("", "PUBLIC") else "yes",
        "categories": "; ".join(categories),
        "term": find_term(term or title),
        "session": "" if re.fullmatch(r"all(sessions)?", session.lower().replace(" ", "")) else session,
    }


def _text(component: Component, name: str) -> str:
    return tidy(str(next(iter(every(component, name)), ""))).strip()


def _sequence(event: Component) -> int:
    number = _text(event, "SEQUENCE")
    return int(number) if number.isdecimal() else 0


def _version_key(event: Component) -> tuple[str, str]:
    return _text(event, "UID"), _text(event, "RECURRENCE-ID")


def _all_day_length(event: Component) -> timedelta | None:
    try:
        start, end = time_of(event, "DTSTART"), time_of(event, "DTEND")
    except MALFORMED:
        return None
    return end - start if type(start) is type(end) is date else None


def _stamp(moment: date) -> str:
    return f"{moment.astimezone(UTC):%Y%m%dT%H%M%SZ}" if isinstance(moment, datetime) else f"{moment:%Y%m%d}"
