"""The values that a student acts on, each with a key that does not depend on its spelling."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .amounts import FIGURE, NUMBER, PRICE, SUM, prices, value_of
from .contacts import CONTACT_HINT, EMAIL, PHONE
from .dates import WEEKDAY, YEAR, read_days
from .mentions import codes
from .mentions.dates import weekdays_in
from .times import TIME_HINT, read_times

ALWAYS = "0123456 always"
_DASHES = str.maketrans("‐‑‒–—−", "------")
_SUMS = re.compile(rf"{SUM}(?:(?: ?- ?| to ){SUM}|-{FIGURE}(?![%/]))?", re.I)
_PERCENT = re.compile(rf"({FIGURE}) ?(?:%|percent\b)")
_UNIT = r"(?:minute|hour|day|week|month|year|unit|credit|time|word|page|book|item|guest|letter)"
_HAS_A_UNIT = re.compile(rf"[ -]{_UNIT}")
_COUNT = re.compile(
    rf"(?<![\d/-])(?!{YEAR})(?:({NUMBER})(?: ?- ?| to | or ))??({NUMBER})(?: \(\d+\))?[ -]"
    rf"(?:(?:business|working|calendar|semester) )?({_UNIT})(?: hour)?s?\b"
)
_GPA = re.compile(r"(?<![\d./$-])(?<!of a )(?<!out of )[1-3]\.\d\d?(?![\d%]|\.\d| ?-)")
_ALWAYS = re.compile(
    r"\b24/7\b|\b24[ -]hours?(?: a day| per day)?,? (?:and )?(?:7|seven) days (?:a|per) week"
)
_DAY = (
    rf"(?:{WEEKDAY}|(?:mon|tues|wednes|thurs|fri|satur|sun)days|weekdays|weekends|daily|m(?= ?- ?(?:f|th)\b))"
)
_DAYS = re.compile(rf"\b{_DAY}\.?(?:(?: ?[-/&,] ?|,? (?:and|to|through|thru) )(?:{_DAY}|f|th)\b\.?)*")
_TIME_HINT = re.compile(TIME_HINT)
_NEAR = 14


class Value(NamedTuple):
    start: int
    end: int
    measure: str
    """`phone`, `email`, `money`, `percent`, `hours`, `date`, `room`, `gpa`, or what is counted, as `day`."""
    key: str


def read_values(text: str) -> list[Value]:
    """Of one sentence or cell, in order."""
    rest, values = text.translate(_DASHES), []
    for reader in (_contacts, _amounts, _hours, _dates, _rooms, _counts):
        for value in list(reader(rest)):
            values.append(value)
            rest = rest[: value.start] + "~" * (value.end - value.start) + rest[value.end :]
    return sorted(values)


def differ(measure: str, one: str, other: str) -> bool:
    """Whether two keys cannot both be true of one thing."""
    if measure == "hours":
        (days, times), (other_days, other_times) = one.split(), other.split()
        return times != other_times and not set(days).isdisjoint(other_days)
    parts, others = set(one.split()), set(other.split())
    return not (parts <= others or others <= parts)  # one end of a range, or a room without its building


def _lower(text: str) -> str:
    return text.replace("İ", "I").lower()  # the one letter that would grow, and shift what follows


def _contacts(text: str) -> Iterator[Value]:
    if not CONTACT_HINT.search(text):
        return
    for found in EMAIL.finditer(text) if "@" in text else ():
        yield Value(*found.span(), "email", found[0].lower())
    for found in PHONE.finditer(text):
        yield Value(*found.span(), "phone", re.sub(r"\D", "", re.split("(?i)[ex]", found[0])[0])[-10:])


def _amounts(text: str) -> Iterator[Value]:
    for found in _SUMS.finditer(text) if PRICE.search(text) else ():
        yield Value(*found.span(), "money", " ".join(f"{price.normalize():f}" for price in prices(found[0])))
    for found in _PERCENT.finditer(text) if "%" in text or "percent" in text else ():
        yield Value(*found.span(), "percent", _figure(found[1]))


def _hours(text: str) -> Iterator[Value]:
    """Days of the week beside a range of times, or beside "after 6 pm"."""
    lower = _lower(text)
    yield from (Value(*found.span(), "hours", ALWAYS) for found in _ALWAYS.finditer(lower))
    spans = list(_DAYS.finditer(lower)) if _TIME_HINT.search(lower) else []
    for start, end, minutes in read_times(text) if spans else ():
        before = [days for days in spans if 0 <= start - days.end() <= _NEAR]
        after = [days for days in spans if 0 <= days.start() - end <= _NEAR]
        if (before or after) and (len(minutes) == 2 or lower[:start].endswith("after ")):
            spans.remove(days := before[-1] if before else after[0])
            named = re.sub(r" (?:to|through|thru) ", "-", days[0]).title()
            weekdays = "".join(map(str, sorted(set(weekdays_in(named)))))
            times = "-".join(str(min(readings)) for readings in minutes)
            if weekdays:
                yield Value(min(start, days.start()), max(end, days.end()), "hours", f"{weekdays} {times}")


def _dates(text: str) -> Iterator[Value]:
    """A range counts as its last day."""
    ends = {day.start: day for day in read_days(text) if not day.opens_range}
    return (Value(day.start, day.end, "date", f"{day.month}/{day.day}") for day in ends.values())


def _rooms(text: str) -> Iterator[Value]:
    if not re.search(r"(?i)\b(?:room|rm|suite|ste)\b", text):
        return
    for found in codes.stated(text):
        keys = [key for need in found.needs for key in need if key[0] in ("room", "building")]
        if any(kind == "room" for kind, _ in keys):
            yield Value(found.start, found.end, "room", " ".join(sorted(str(number) for _, number in keys)))


def _counts(text: str) -> Iterator[Value]:
    lower = _lower(text)
    for found in _COUNT.finditer(lower) if _HAS_A_UNIT.search(lower) else ():
        unit = "credit" if "semester hour" in found[0] else found[3]
        yield Value(*found.span(), unit, " ".join(map(_figure, filter(None, found.group(1, 2)))))
    for found in _GPA.finditer(lower) if "gpa" in lower or "point average" in lower else ():
        yield Value(*found.span(), "gpa", _figure(found[0]))


def _figure(number: str) -> str:
    return f"{value_of(number).normalize():f}"
