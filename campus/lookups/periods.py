"""Stretches of time as students name them: `tonight`, `this weekend`, `March 3`."""

import re
from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from dateutil import parser
from dateutil.relativedelta import relativedelta

WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_ORDINAL = r"\d{1,2}(?:st|nd|rd|th)?"
_DATE = (
    rf"\d{{4}}-\d\d-\d\d|\d{{1,2}}/\d{{1,2}}(?:/\d{{2,4}})?"
    rf"|(?:{_MONTH}\.? {_ORDINAL}|{_ORDINAL} (?:of )?{_MONTH})(?:,? 20\d\d)?"
)
_HOURS = {"morning": (0, 12), "afternoon": (12, 17), "evening": (17, 24), "night": (17, 24)}
Days = tuple[date, date]


class Period(NamedTuple):
    start: datetime
    end: datetime
    said: str


def _on(day: date) -> Days:
    return day, day


def _monday(today: date, said: str) -> date:
    return today - timedelta(today.weekday() - 7 * said.startswith("next") + 7 * said.startswith("last"))


def _date(said: str, today: date) -> date:
    """With no year, the nearest such day, leaning to the future."""
    day = parser.parse(said, default=datetime.combine(today.replace(day=1), time())).date()
    has_year = re.search(r"\d{4}|/\d+/", said)
    return day + relativedelta(years=1) if not has_year and (today - day).days > 60 else day


def _dates(said: str, today: date) -> Days:
    days = [_date(each, today) for each in re.findall(_DATE, said)]
    return min(days), max(days)


def _month(first: date) -> Days:
    return first, first + relativedelta(day=31)


def _weekday(said: str, today: date) -> Days:
    number = WEEKDAYS.index(said.split()[-1])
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
    rf"(?:{_DATE})(?: (?:to|through|until|and) (?:{_DATE}))?": _dates,
    r"next \d{1,3} (?:days|weeks)": _coming,
    r"today|tonight|this(?= morning| afternoon| evening)": lambda _, today: _on(today),
    r"tomorrow": lambda _, today: _on(today + timedelta(1)),
    r"yesterday": lambda _, today: _on(today - timedelta(1)),
    r"(?:this |next |last )?weekend|(?:this|next|last) week": _week,
    rf"(?:this |next |last )?(?:{'|'.join(WEEKDAYS)})": _weekday,
    r"this month": lambda _, today: _month(today.replace(day=1)),
    r"next month": lambda _, today: _month(today + relativedelta(months=1, day=1)),
    rf"(?:(?<=in )may|(?!may\b(?! 20)){_MONTH})(?: 20\d\d)?": lambda said, today: _month(_date(said, today)),
}


def find_period(text: str, now: datetime) -> Period | None:
    """The first stretch of time that the text names, in the time zone of `now`."""
    for pattern, read in _READERS.items():
        if match := re.search(rf"\b({pattern})(?: (?:in the |at )?({'|'.join(_HOURS)}))?\b", text.lower()):
            opens, closes = _HOURS.get("night" if match[1] == "tonight" else match[2], (0, 24))
            try:
                first, last = (
                    datetime.combine(day, time(), now.tzinfo) for day in read(match[1], now.date())
                )
                return Period(first + timedelta(hours=opens), last + timedelta(hours=closes), match[0])
            except (ValueError, OverflowError):
                return None
    return None
