"""Stretches of time as students name them: `tonight`, `this weekend`, `March 3`."""

import re
from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

from corpus.language.dates import MONTH, MONTHS, WEEKDAYS, read_days

_WEEKDAY = "|".join(name for name in WEEKDAYS if name not in ("sat", "sun"))  # words in their own right
_HOURS = {"morning": (0, 12), "afternoon": (12, 17), "evening": (17, 24), "night": (17, 24)}
_PART_OF_DAY = rf"(?: (?:in the |at )?({'|'.join(_HOURS)}))?\b"
LATELY = 60  # days, within which a date with no year is the one just past
Days = tuple[date, date]


class Period(NamedTuple):
    start: datetime
    end: datetime
    said: str

    @property
    def days(self) -> Days:
        return self.start.date(), (self.end - timedelta(seconds=1)).date()


def _on(day: date) -> Days:
    return day, day


def _monday(today: date, said: str) -> date:
    return today - timedelta(today.weekday() - 7 * said.startswith("next") + 7 * said.startswith("last"))


def _date(month: int, day: int, year: int | None, today: date) -> date:
    """With no year, the nearest such day, leaning to the future."""
    if year:
        return date(year, month, day)
    near = (today.year + step for step in (-1, 0, 1))
    return date(next(y for y in near if (today - date(y, month, 1)).days - day < LATELY), month, day)


def _dates(said: str, today: date) -> Days:
    days = [_date(each.month, each.day, each.year, today) for each in read_days(said, fractions=True)]
    return min(days), max(days)


def _named_month(said: str, today: date) -> Days:
    name, _, year = said.partition(" ")
    return _month(_date(MONTHS[name], 1, int(year or 0), today))


def _printed_dates(text: str) -> str:
    """The first date, or range of dates, as it was written."""
    days = read_days(text, fractions=True)[:2]
    joined = days[1:] and (days[0].opens_range or text[days[0].end : days[1].start] == " and ")
    return text[days[0].start : days[1 if joined else 0].end] if days else ""


def _month(first: date) -> Days:
    return first, first + relativedelta(day=31)


def _weekday(said: str, today: date) -> Days:
    number = WEEKDAYS[said.split()[-1]]
    if said.startswith(("next", "last")):
        return _on(_monday(today, said) + timedelta(number))
    return _on(today + timedelta((number - today.weekday()) % 7))


def _week(said: str, today: date) -> Days:
    monday = _monday(today, said)
    return monday + timedelta(5 * said.endswith("weekend")), monday + timedelta(6)


def _coming(said: str, today: date) -> Days:
    _, number, unit = said.split()
    return today, today + timedelta(int(number) * (7 if unit.startswith("week") else 1))


_READERS: dict[str, Callable[[str, date], Days]] = {
    r"next \d{1,3} (?:days|weeks)": _coming,
    r"today|tonight|this(?= morning| afternoon| evening)": lambda _, today: _on(today),
    r"tomorrow": lambda _, today: _on(today + timedelta(1)),
    r"yesterday": lambda _, today: _on(today - timedelta(1)),
    r"(?:this |next |last )?weekend|(?:this|next|last) week": _week,
    rf"(?:this |next |last )?(?:{_WEEKDAY})": _weekday,
    r"this month": lambda _, today: _month(today.replace(day=1)),
    r"next month": lambda _, today: _month(today + relativedelta(months=1, day=1)),
    rf"(?:(?<=in )may|(?!may\b(?! 20)){MONTH})(?: 20\d\d)?": _named_month,
}


def find_period(text: str, now: datetime) -> Period | None:
    """The first stretch of time that the text names, in the time zone of `now`."""
    text = text.lower()
    printed = _printed_dates(text)
    for pattern, read in (({re.escape(printed): _dates} if printed else {}) | _READERS).items():
        if match := re.search(rf"\b({pattern}){_PART_OF_DAY}", text):
            opens, closes = _HOURS.get("night" if match[1] == "tonight" else match[2], (0, 24))
            try:
                first, last = (
                    datetime.combine(day, time(), now.tzinfo) for day in read(match[1], now.date())
                )
                return Period(first + timedelta(hours=opens), last + timedelta(hours=closes), match[0])
            except (ValueError, OverflowError):
                return None
    return None
