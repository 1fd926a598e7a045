"""When an iCalendar event happens. recurring-ical-events expands a series, once its times are in order."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from math import prod
from typing import Any, NamedTuple

import recurring_ical_events
from dateutil.rrule import rrulestr
from icalendar import Calendar, Component, Event, vRecur

DAY = timedelta(days=1)
FREQUENCIES = ("DAILY", "WEEKLY", "MONTHLY", "YEARLY")
MAX_OCCURRENCES = 20_000
TOO_OFTEN = f"It repeats more than {MAX_OCCURRENCES:,} times."


class Occurrence(NamedTuple):
    event: Component
    """The series, or the change to it that applies."""
    start: date
    end: date
    """For whole days, the day after the last."""
    slot: date | None = None
    """In a series, when it was first set for."""


@dataclass(frozen=True)
class Clock:
    """How one publisher's times are read."""

    now: datetime
    """In the campus's zone, which is the zone of times that name none."""
    home: tzinfo | None
    """The zone that the calendar names, in which a series given in UTC keeps its hour."""
    ends_on_last_day: bool

    def occurrences(self, series: Component | None, changes: list[Component]) -> Iterator[Occurrence]:
        if series is not None and not (changes or "RRULE" in series or "RDATE" in series):
            yield Occurrence(series, *self._span(series))
            return
        events = [*([] if series is None else [series]), *changes]
        calendar = Calendar()
        for number, event in enumerate(events):
            calendar.add_component(self._bare(event, series, number))
        years = [day.year for e in events for day in (self._span(e)[0], *_listed(e, "RDATE"))]
        first, last = date(min(years) - 1, 1, 1), date(max(self.now.year, *years) + 2, 1, 1)
        for rule in every(calendar.subcomponents[0], "RRULE"):
            a_day = prod(len(rule.get(part, [0])) for part in ("BYHOUR", "BYMINUTE", "BYSECOND"))
            if a_day > 1 and a_day * (last - first).days > MAX_OCCURRENCES:
                raise ValueError(TOO_OFTEN)
            if "UNTIL" not in rule and "COUNT" not in rule:
                first = max(first, date(self.now.year - 1, 1, 1))
        found = recurring_ical_events.of(calendar).between(first, last)
        if len(found) > MAX_OCCURRENCES:
            raise ValueError(TOO_OFTEN)
        for each in found:
            yield Occurrence(events[int(each["SUMMARY"])], each.start, each.end, each["RECURRENCE-ID"].dt)

    def starts_off_its_rule(self, series: Component) -> bool:
        """The standard leaves that undefined, and for a monthly rule a guess would announce wrong days."""
        start = self._span(series)[0]
        first = start if isinstance(start, datetime) else datetime.combine(start, time(), UTC)
        monthly = [self._rule(rule, series) for rule in every(series, "RRULE")]
        return any(
            next(iter(rrulestr(vRecur(_without_end(rule)).to_ical().decode(), dtstart=first)), first) != first
            for rule in monthly
            if rule["FREQ"][0] == "MONTHLY"
        )

    def _bare(self, event: Component, series: Component | None, number: int) -> Event:
        """Only its times, with its number for a title."""
        bare = Event(UID="series", SUMMARY=str(number))
        bare.start, bare.end = self._span(event)
        if event is series:
            for rule in every(event, "RRULE"):
                bare.add("RRULE", self._rule(rule, event))
            for moment in _listed(event, "EXDATE"):
                bare.add("EXDATE", self._slot(moment, event))
            for moment in _listed(event, "RDATE"):
                bare.add("RDATE", self._like(moment, bare.start))
            return bare
        slot = self._moment(event, "RECURRENCE-ID") if series is None else time_of(event, "RECURRENCE-ID")
        reach = {"RANGE": "THISANDFUTURE"} if event["RECURRENCE-ID"].params.get("RANGE") else {}
        bare.add("RECURRENCE-ID", slot if series is None else self._slot(slot, series), reach)
        if "DTSTART" not in event and series is not None:
            start, end = self._span(series)
            bare.start = time_of(bare, "RECURRENCE-ID")
            bare.end = bare.start + (end - start)
        return bare

    def _rule(self, rule: Any, series: Component) -> vRecur:
        if not isinstance(rule, vRecur) or rule.get("FREQ", [""])[0] not in FREQUENCIES:
            raise ValueError("Its repeat rule is not a daily, weekly, monthly or yearly one.")
        if rule.get("INTERVAL", [1])[0] < 1:
            raise ValueError("Its repeat rule has an interval below 1.")
        if "UNTIL" not in rule:
            return rule
        until, start = self._slot(rule["UNTIL"][0], series), self._span(series)[0]
        if isinstance(start, datetime):
            until = until if isinstance(until, datetime) else datetime.combine(until, time.max, start.tzinfo)
            until = until.astimezone(UTC)
        return vRecur({**rule, "UNTIL": [until]})

    def _slot(self, moment: date, series: Component) -> date:
        """The occurrence meant. A series in UTC names its own by its UTC hour, whatever the clocks do."""
        given, start = time_of(series, "DTSTART"), self._span(series)[0]
        if isinstance(moment, datetime) and isinstance(given, datetime):
            in_utc = given.utcoffset() == moment.utcoffset() == timedelta()
            if in_utc and given.time() == moment.time():
                return start + (moment - given)
        return self._like(moment, start)

    @staticmethod
    def _like(moment: date, start: date) -> date:
        if not isinstance(start, datetime) or not isinstance(moment, datetime):
            return day_of(moment)
        return moment.astimezone(start.tzinfo) if moment.tzinfo else moment.replace(tzinfo=start.tzinfo)

    def _span(self, event: Component) -> tuple[date, date]:
        start = self._moment(event, "DTSTART" if "DTSTART" in event else "RECURRENCE-ID")
        if "DTEND" not in event:
            length = time_of(event, "DURATION") if "DURATION" in event else timedelta()
        elif isinstance(end := self._moment(event, "DTEND"), datetime) and isinstance(start, datetime):
            length = end.astimezone(start.tzinfo) - start
        else:
            length = day_of(end) - day_of(start)
        if length < timedelta():
            raise ValueError("It ends before it starts.")
        if not isinstance(start, datetime):
            length = max(length + DAY * (self.ends_on_last_day and "DTEND" in event), DAY)
        return start, start + length

    def _moment(self, event: Component, name: str) -> date:
        if name not in event:
            raise ValueError("It has no start.")
        moment, zone = time_of(event, name), event[name].params.get("TZID")
        if not isinstance(moment, date) or not 1900 < moment.year < 2200:
            raise ValueError(f"Its {name} is not a date.")
        if not isinstance(moment, datetime):
            return moment
        if moment.tzinfo is None:
            if zone:
                raise ValueError(f"Its time zone, {zone}, is not known.")
            return moment.replace(tzinfo=self.home or self.now.tzinfo)
        return moment.astimezone(self.home) if self.home and not zone else moment


def every(event: Component, name: str) -> list[Any]:
    value = event.get(name, [])
    return value if isinstance(value, list) else [value]


def day_of(moment: date) -> date:
    return moment.date() if isinstance(moment, datetime) else moment


def time_of(event: Any, name: str) -> Any:
    return event[name].dt


def _listed(event: Component, name: str) -> list[date]:
    values = [each.dt for listing in every(event, name) for each in listing.dts]
    return [value[0] if isinstance(value, tuple) else value for value in values]


def _without_end(rule: vRecur) -> dict[str, Any]:
    return {name: value for name, value in rule.items() if name != "UNTIL"}
