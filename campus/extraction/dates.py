"""Dates as calendars print them, and the year that they leave out."""

import re
from dataclasses import dataclass
from datetime import date

from corpus.language import dates
from corpus.language.dates import MONTH, MONTHS, WEEKDAYS, full_year

WEEKDAY = re.compile(rf"\b({dates.WEEKDAY})\.?", re.IGNORECASE)
ORDINAL = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b")
CLOCK = re.compile(
    r"(?:\b(?:at|by) )?\b\d{1,2}(?::\d\d)? ?[ap]\.?m\b\.?(?: [A-Z]{1,2}T\b)?|\(tentative\)", re.I
)
_YEAR = r"(?: (?P<year>\d{4}))?"
POINTS = [
    re.compile(rf"(?:(?P<month>{MONTH}) )?(?P<day>\d\d?){_YEAR}"),
    re.compile(rf"(?P<day>\d\d?)[ -](?P<month>{MONTH}){_YEAR}"),
    re.compile(r"(?P<year>\d{4})/(?P<month>\d\d)/(?P<day>\d\d)"),
    re.compile(r"(?P<month>\d\d?)/(?P<day>\d\d?)(?:/(?P<year>\d{4}|\d\d))?"),
]
JOINT = re.compile(r" ?(?:[-–—]|\bto\b|\bthrough\b|\bthru\b|(&|\band\b)) ?")
# A term's calendar runs from registration, months ahead, to grades. This is the last month that it reaches.
LAST_MONTH = {"Winter": 4, "Spring": 6, "Summer": 9, "Fall": 13}


@dataclass(frozen=True)
class Point:
    month: int
    day: int
    year: int


@dataclass(frozen=True)
class Printed:
    """A day or a run of days. A year or a month of 0 was not printed."""

    first: Point
    last: Point
    weekday: int | None
    pair: bool
    """ "17 & 18": a run only if the days touch."""

    def in_twelve_months_to(self, final_month: int | None) -> tuple[date, date] | None:
        """The dates, given the last month (year * 12 + month) in which one without a year may fall."""
        first, last = self.first, self.last
        wraps = last.month < first.month
        year = first.year or (last.year and last.year - wraps)
        if not year and final_month:
            year = (final_month - first.month) // 12
        try:
            start, end = (
                date(year, first.month, first.day),
                date(last.year or year + wraps, last.month, last.day),
            )
        except ValueError:
            return None
        days = (end - start).days
        sound = 0 <= days <= (1 if self.pair else 366) and self.weekday in (None, start.weekday())
        return (start, end) if sound else None


def printed(text: str, *, month: int = 0, day_first: bool = False) -> Printed | None:
    """The text as a date, if it is nothing else. `month` serves a bare day number."""
    if len(text) > 90 or not any(map(str.isdigit, text)):
        return None
    weekday = WEEKDAY.search(text)
    bare = ORDINAL.sub("", WEEKDAY.sub("", CLOCK.sub("", text)).lower())
    bare = re.sub(r"(\d{4})-(\d\d)-(\d\d)", r"\1/\2/\3", re.sub(r"[.,*†()\[\];¹²³⁴-⁹]", " ", bare))
    bare = " ".join(re.sub(r"(?<=[a-z])(?=\d)", " ", bare).split()).strip(" -–—:")
    joint = None if _point(bare, day_first) else JOINT.search(bare)
    first = _point(bare[: joint.start()] if joint else bare, day_first)
    last = _point(bare[joint.end() :], day_first) if joint else first
    if not first or not last or not (first.month or last.month or month):
        return None
    first = Point(first.month or last.month or month, first.day, first.year)
    last = Point(last.month or first.month, last.day, last.year)
    names_the_first = weekday and not (joint and len(WEEKDAY.findall(text)) == 1 and weekday.start())
    day_of_week = WEEKDAYS[weekday[1].lower()] if weekday and names_the_first else None
    return Printed(first, last, day_of_week, pair=bool(joint and joint[1]))


def month_number(text: str) -> int:
    found = re.fullmatch(rf"({MONTH})\.?(?: \d{{4}})?", text.lower())
    return MONTHS[found[1]] if found else 0


def final_month_of(term: str) -> int:
    season, year = term.split()
    return int(year) * 12 + LAST_MONTH[season]


def _point(text: str, day_first: bool) -> Point | None:
    found = next(filter(None, (pattern.fullmatch(text) for pattern in POINTS)), None)
    if not found:
        return None
    month, day, year = found["month"] or "0", int(found["day"]), full_year(found["year"] or "")
    if not month.isdigit():
        return Point(month_number(month), day, year)
    swapped = day_first and found.re is POINTS[-1]
    return Point(day, int(month), year) if swapped else Point(int(month), day, year)
