"""iCalendar: one row for each occurrence of each event."""

import re
import time as clock
from collections import defaultdict
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from itertools import islice, pairwise, takewhile
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from dateutil.rrule import rrulestr
from icalendar import Calendar, Component, vRecur

from corpus.language.semesters import find_term
from corpus.markup import tidy
from corpus.page import UnreadableError

from .table import MAX_ROWS, TOO_MANY_ROWS, Problem, Table

COLUMNS = ["title", "start", "end", "status", "location", "description", "categories", "uid", "url"]
DAY = timedelta(days=1)
FREQUENCIES = ("DAILY", "WEEKLY", "MONTHLY", "YEARLY")
MAX_OCCURRENCES = 20_000
MAX_SECONDS = 30
MALFORMED = (ValueError, TypeError, KeyError, AttributeError, OverflowError, OSError)


def refolded(content: bytes) -> bytes:
    """Publishers fold lines in the middle of a character, which would make the file invalid UTF-8."""
    is_calendar = b"BEGIN:VCALENDAR" in content[:100].upper()
    return re.sub(rb"(\r?\n[ \t])([\x80-\xbf]+)", rb"\2\1", content) if is_calendar else content


def read(text: str, now: datetime) -> Table:
    """`now` is in the campus's zone, which is also the zone of times that name none."""
    lines = re.split(r"\r\n?|\n", text.strip())
    # Spaces at the end of a line count only where the next line continues it.
    text = "\n".join(a if b.startswith((" ", "\t")) else a.rstrip() for a, b in pairwise([*lines, ""]))
    if not text.upper().endswith("END:VCALENDAR"):
        raise UnreadableError("The calendar is cut short: it does not end with END:VCALENDAR.")
    try:
        calendars = Calendar.from_ical(text.encode(), multiple=True)
        events = [(calendar, event) for calendar in calendars for event in calendar.walk("VEVENT")]
    except (*MALFORMED, RecursionError) as error:
        raise UnreadableError(f"It is not valid iCalendar ({str(error)[:200]}).") from error
    starts = [n for n, line in enumerate(lines, 1) if line.strip().upper() == "BEGIN:VEVENT"]
    reader = _Reader([event for _, event in events], now)
    deadline = clock.thread_time() + MAX_SECONDS
    for index, (calendar, event) in enumerate(events):
        where = f"Line {starts[index]}" if len(starts) == len(events) else f"Event {index + 1}"
        try:
            reader.add(where, event, _text(calendar, "X-WR-TIMEZONE"))
        except MALFORMED as error:
            reader.table.problems.append(Problem(where, tidy(str(error))[:200], (_text(event, "SUMMARY"),)))
        if len(reader.table.rows) > MAX_ROWS:
            raise UnreadableError(TOO_MANY_ROWS)
        if clock.thread_time() > deadline:
            raise UnreadableError(f"Its repeating events take more than {MAX_SECONDS} seconds to work out.")
    return reader.table


class _Reader:
    def __init__(self, events: list[Component], now: datetime) -> None:
        self.now, self.zones = now, available_timezones()
        self.table = Table(columns=[*COLUMNS, "term", "session"])
        self.changes: dict[str, list[Component]] = defaultdict(list)
        self.series: dict[str, Component] = {}
        self.latest: dict[tuple[str, str], int] = defaultdict(int)
        for event in events:
            self.latest[_version_key(event)] = max(self.latest[_version_key(event)], _sequence(event))
            if "RECURRENCE-ID" in event:
                self.changes[_text(event, "UID")].append(event)
            else:
                self.series[_text(event, "UID")] = event
        # By the standard an end date is the day after, but some publishers write the last day.
        lengths = [_all_day_length(event) for event in events]
        self.ends_on_last_day = lengths.count(timedelta()) > lengths.count(DAY)
        if self.ends_on_last_day:
            self.table.notes.append(
                "End dates were read as last days: one-day events end on the day they start."
            )

    def add(self, where: str, event: Component, calendar_zone: str) -> None:
        uid = _text(event, "UID")
        if uid and _sequence(event) < self.latest[_version_key(event)]:
            return
        named = (_text(event, "X-LIVEWHALE-TIMEZONE"), calendar_zone)
        home = next((ZoneInfo(name) for name in named if name in self.zones), None)
        start = self._moment(event, "DTSTART" if "DTSTART" in event else "RECURRENCE-ID", home)
        length = self._length(event, start, home)
        if "RECURRENCE-ID" in event:
            if event["RECURRENCE-ID"].params.get("RANGE"):
                raise ValueError("A change to this and all later occurrences (RANGE) is not supported.")
            details = _details(self.series[uid]) if uid in self.series else {}
            details |= {name: value for name, value in _details(event).items() if value}
            slot = self._moment(event, "RECURRENCE-ID", home)
            self._add_row(where, details, start, length, uid and f"{uid} {_stamp(slot)}")
            return
        details = _details(event)
        if "RRULE" not in event and "RDATE" not in event and not self.changes[uid]:
            self._add_row(where, details, start, length, uid)
            return
        gone = {_stamp(each) for each in self._listed(event, "EXDATE", start)}
        moved_from = None
        for change in self.changes[uid]:
            slot = self._moment(change, "RECURRENCE-ID", home)
            gone.add(_stamp(slot if isinstance(start, datetime) else _day(slot)))
            if change["RECURRENCE-ID"].params.get("RANGE"):
                moved_from = min(_day(slot), moved_from or date.max)
        for each in dict.fromkeys(
            [start, *self._repeats(where, event, start), *self._listed(event, "RDATE", start)]
        ):
            if not {_stamp(each), _stamp(_day(each))} & gone and _day(each) < (moved_from or date.max):
                self._add_row(where, details, each, length, uid and f"{uid} {_stamp(each)}")

    def _add_row(self, where: str, details: dict[str, str], start: date, length: timedelta, uid: str) -> None:
        end = (start + length).isoformat() if length else ""
        self.table.rows.append((where, {**details, "start": start.isoformat(), "end": end, "uid": uid}))

    def _moment(self, event: Component, name: str, home: tzinfo | None) -> date:
        if name not in event:
            raise ValueError("It has no start.")
        moment, zone = _when(event, name), event[name].params.get("TZID")
        if not isinstance(moment, date):
            raise ValueError(f"Its {name} is not a date.")
        if not isinstance(moment, datetime):
            return moment
        if moment.tzinfo is None:
            if zone:
                raise ValueError(f"Its time zone, {zone}, is not known.")
            return moment.replace(tzinfo=home or self.now.tzinfo)
        # A series given in UTC by a calendar that names its zone keeps its local hour when the clocks change.
        return moment.astimezone(home) if home and not zone else moment

    def _length(self, event: Component, start: date, home: tzinfo | None) -> timedelta:
        """Up to the end, or for an all-day event up to its last day."""
        if "DTEND" in event:
            end = self._moment(event, "DTEND", home)
            if isinstance(start, datetime) and isinstance(end, datetime):
                length = end.astimezone(start.tzinfo) - start
            else:
                length = _day(end) - _day(start)
        else:
            length = _when(event, "DURATION") if "DURATION" in event else timedelta()
        if length < timedelta():
            raise ValueError("It ends before it starts.")
        if isinstance(start, datetime) or (self.ends_on_last_day and "DTEND" in event):
            return length
        return max(length - DAY, timedelta())

    def _repeats(self, where: str, event: Component, start: date) -> list[date]:
        found: list[date] = []
        first = start if isinstance(start, datetime) else datetime.combine(start, time(), self.now.tzinfo)
        for given in _all(event, "RRULE"):
            if not isinstance(given, vRecur) or given.get("FREQ", [""])[0] not in FREQUENCIES:
                raise ValueError("Its repeat rule is not a daily, weekly, monthly or yearly one.")
            if given.get("INTERVAL", [1])[0] < 1:
                raise ValueError("Its repeat rule has an interval below 1.")
            parts = vRecur({name: value for name, value in given.items() if name != "UNTIL"})
            last = datetime(max(self.now.year, start.year) + 2, 1, 1, tzinfo=first.tzinfo)
            if until := given.get("UNTIL", [None])[0]:
                until = until if isinstance(until, datetime) else datetime.combine(until, time.max)
                last = min(last, until if until.tzinfo else until.replace(tzinfo=first.tzinfo))
            rule = rrulestr(parts.to_ical().decode(), dtstart=first)
            moments = list(islice(takewhile(last.__ge__, rule), MAX_OCCURRENCES + 1))
            if len(moments) > MAX_OCCURRENCES:
                raise ValueError(f"It repeats more than {MAX_OCCURRENCES:,} times.")
            if moments and moments[0] != first and given["FREQ"][0] == "MONTHLY":
                # The standard leaves this undefined, and a guess would announce wrong days.
                self.table.notes.append(
                    f"{where}: its start does not fit its monthly rule, so it is not repeated."
                )
                continue
            if "UNTIL" not in given and "COUNT" not in given:
                moments = [moment for moment in moments if moment.year >= self.now.year - 1]
            found += moments if isinstance(start, datetime) else map(_day, moments)
        return found

    def _listed(self, event: Component, name: str, start: date) -> list[date]:
        values = [each.dt for listing in _all(event, name) for each in listing.dts]
        moments = [value[0] if isinstance(value, tuple) else value for value in values]
        if not isinstance(start, datetime):
            return list(map(_day, moments))
        return [m.replace(tzinfo=m.tzinfo or start.tzinfo) if isinstance(m, datetime) else m for m in moments]


def _details(event: Component) -> dict[str, str]:
    categories = [tidy(str(c)) for listing in _all(event, "CATEGORIES") for c in getattr(listing, "cats", [])]
    term, _, session = next(filter(find_term, categories), "").partition(" - ")
    details = {name: _text(event, name) for name in ("status", "location", "description", "url")}
    title = _text(event, "SUMMARY")
    return details | {
        "title": title,
        "categories": "; ".join(categories),
        "term": find_term(term or title),
        "session": "" if re.fullmatch(r"all(sessions)?", session.lower().replace(" ", "")) else session,
    }


def _all(event: Component, name: str) -> list[Any]:
    value = event.get(name, [])
    return value if isinstance(value, list) else [value]


def _when(event: Any, name: str) -> Any:
    return event[name].dt


def _text(component: Component, name: str) -> str:
    return tidy(str(next(iter(_all(component, name)), ""))).strip()


def _sequence(event: Component) -> int:
    number = _text(event, "SEQUENCE")
    return int(number) if number.isdecimal() else 0


def _version_key(event: Component) -> tuple[str, str]:
    return _text(event, "UID"), _text(event, "RECURRENCE-ID")


def _all_day_length(event: Component) -> timedelta | None:
    try:
        start, end = _when(event, "DTSTART"), _when(event, "DTEND")
    except MALFORMED:
        return None
    return end - start if type(start) is type(end) is date else None


def _day(moment: date) -> date:
    return moment.date() if isinstance(moment, datetime) else moment


def _stamp(moment: date) -> str:
    return f"{moment.astimezone(UTC):%Y%m%dT%H%M%SZ}" if isinstance(moment, datetime) else f"{moment:%Y%m%d}"
