"""Dates, times and weekdays as people type them. Each raises ValueError rather than guess."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from campus.extraction.dates import final_month_of, printed
from corpus.language import dates
from corpus.language.dates import MONTHS, full_year

MAX_LENGTH = 120
WEEKDAY = re.compile(rf"(?i)\b{dates.WEEKDAY}\.?,?")
NUMERIC = re.compile(r"(?<![\d./-])(\d\d?)([/.-])(\d\d?)\2(\d{4}|\d\d)(?![\d/.])")
YEAR_FIRST = re.compile(r"(\d{4})[/.-](\d\d?)[/.-](\d\d?)")
RANGE = re.compile(r"(?i) (?:to|through|thru|until|-) | ?[–—] ?")
DAY_RANGE = re.compile(r"(?i)([a-z]+\.? \d\d?) ?- ?((?:[a-z]+\.? )?\d\d?,? \d{4})")
HALF = r"(?: ?([ap])\.?(?: ?m\b\.?|\b))?"
CLOCK = re.compile(rf"(?i)(\d\d?)(?:[:.h]?(\d\d))?(?::\d\d(?:\.\d+)?)?{HALF}")
TIME_AT_END = re.compile(r"(?i)(?:,| at|T)? ?(?<![\d:])(\d\d?(?::\d\d.*| ?[ap]\.?m\.?))$")
_ONE_TIME = r"(?:noon|\d[\d:.]*(?: ?[ap]\.? ?m\b\.?|[ap]\b)?)"
TIME_RANGE = re.compile(rf"(?i)({_ONE_TIME}) ?(?:-|–|—|to) ?({_ONE_TIME})")
DAY_NAMES = {
    "M": "mondays?|mon|mo|m",
    "R": "thursdays?|thurs?|thu|th|r|h",
    "T": "tuesdays?|tues?|tu|t",
    "W": "wednesdays?|weds?|we|w",
    "F": "fridays?|fri|fr|f",
    "U": "sundays?|sun|su|u",
    "S": "saturdays?|sat|sa|s",
}
DAY = re.compile("(?i)" + "|".join(f"(?P<{letter}>{names})" for letter, names in DAY_NAMES.items()))


@dataclass(frozen=True)
class Dates:
    zone: ZoneInfo
    day_first: bool = False

    def moment(self, text: str) -> date:
        """A date, or a datetime in the campus's zone if the text has a time."""
        try:
            found = self._moment(_squashed(text))
            if not 1900 < found.year < 2200:
                raise ValueError
            if isinstance(found, datetime):
                return found.astimezone(self.zone) if found.tzinfo else found.replace(tzinfo=self.zone)
        except (ValueError, KeyError, OverflowError):
            raise ValueError(f"“{text[:60]}” is not a date with a year. Write it as 2030-09-25.") from None
        return found

    def span(self, text: str, term: str = "") -> tuple[date, date | None]:
        """One date, or a range such as `Dec 8-12, 2030`. A term gives the year to dates that have none."""
        if term and (days := _within_term(text, term, self.day_first)):
            return days
        plain = WEEKDAY.sub("", _squashed(text)).strip()
        short = DAY_RANGE.fullmatch(RANGE.sub("-", plain))
        if short:
            month = "" if short[2][0].isalpha() else short[1].split()[0]
            end = self.moment(f"{month} {short[2]}")
            start = self.moment(f"{short[1]} {end.year}")
            return (self.moment(f"{short[1]} {end.year - 1}") if start.month > end.month else start), end
        first, *rest = RANGE.split(plain, maxsplit=1)
        return self.moment(first if rest else text), self.moment(rest[0]) if rest else None

    def _moment(self, text: str) -> date:
        if re.fullmatch(r"\d{10}(\d{3})?", text):
            return datetime.fromtimestamp(int(text[:10]), self.zone)
        for read in (date.fromisoformat, datetime.fromisoformat):
            with suppress(ValueError):
                return read(text.replace(" UTC", "Z"))
        if clock := TIME_AT_END.search(text):
            return datetime.combine(self._day(text[: clock.start()]), time_of(clock[1]))
        return self._day(text)

    def _day(self, text: str) -> date:
        text = WEEKDAY.sub("", text).strip(" ,()")
        if parts := YEAR_FIRST.fullmatch(text):
            return date(*map(int, parts.groups()))
        if parts := NUMERIC.fullmatch(text):
            month, day = (parts[3], parts[1]) if self.day_first else (parts[1], parts[3])
            return date(full_year(parts[4]), int(month), int(day))
        [word] = re.findall(r"[a-z]+", re.sub(r"(?<=\d)(st|nd|rd|th)\b|\bof\b", "", text.lower()))
        day, year = sorted(re.findall(r"\d+", text), key=len)
        if len(year) < 4 and not re.fullmatch(r"\d\d?[ -][a-zA-Z]+[ -]\d\d", text):
            raise ValueError  # "Dec 8-12" is not a day of 2012
        return date(full_year(year), MONTHS[word], int(day))


def _within_term(text: str, term: str, day_first: bool) -> tuple[date, date] | None:
    found = printed(text, day_first=day_first)
    if not found or found.first.year or found.last.year:
        return None
    if "/" in text and max(found.first.day, found.last.day) <= 12:
        return None  # either number could be the month
    return found.in_twelve_months_to(final_month_of(term))


def is_day_first(cells: Iterable[tuple[str, str]]) -> bool:
    """Whether a file's dates put the day first, as shown by those that fit one way only."""
    found = [(where, parts) for where, text in cells for parts in NUMERIC.finditer(text)]
    day_first = any(int(parts[3]) <= 12 < int(parts[1]) for _, parts in found)
    month_first = any(int(parts[1]) <= 12 < int(parts[3]) for _, parts in found)
    if day_first == month_first:
        for where, parts in found:
            if int(parts[1]) != int(parts[3]) and max(int(parts[1]), int(parts[3])) <= 12:
                raise ValueError(
                    f"{where}: “{parts[0]}” could have the month or the day first. "
                    "Choose the date order (--dates month-first or day-first), or write dates as 2030-09-25."
                )
    return day_first and not month_first


def time_of(text: str, half: str = "") -> time:
    text = {"noon": "12:00 pm", "midnight": "12:00 am"}.get(text.lower(), _squashed(text))
    if parts := CLOCK.fullmatch(re.sub(r"^\d{4}-\d\d-\d\d[T ]", "", text)):
        hour, minute, half = int(parts[1]), int(parts[2] or 0), (parts[3] or half).lower()
        if minute < 60 and hour < (13 if half == "a" else 24) and (half or parts[2]):
            return time(hour % 12 + 12 * (half == "p") if half else hour, minute)
    raise ValueError(f"“{text[:60]}” is not a time. Write it as 2:30 PM or 14:30.")


def time_range(first: str, last: str) -> tuple[time, time]:
    """In `2-3:15 pm` and `11-12:15 pm`, the start takes the half of the day that fits."""
    end, closing, opening = time_of(last), CLOCK.fullmatch(last), CLOCK.fullmatch(first)
    if closing and closing[3] and opening and not opening[3]:
        start = time_of(first, closing[3])
        return (start if start <= end else time_of(first, "a")), end
    return time_of(first), end


def weekdays(text: str) -> str:
    """`TuTh`, `Tue/Thu` and `TR` are all `TR`."""
    text = re.sub(r"(?i)\band\b", " ", _squashed(text))
    if re.sub(r"[\W_]", "", DAY.sub("", text)):
        raise ValueError(f"“{text[:60]}” is not a list of weekdays. Write them as MWF or Tue/Thu.")
    letters = "".join(day.lastgroup or "" for day in DAY.finditer(text))
    week = "MTWRFSU"
    if len(letters) == 2 and re.search(r"\w ?[-–] ?\w", text) and letters in ("MF", "MR", "MS", "MU", "TF"):
        return week[week.index(letters[0]) : week.index(letters[1]) + 1]
    return letters


def _squashed(text: str) -> str:
    if len(text) > MAX_LENGTH:
        raise ValueError(f"“{text[:60]}…” is too long for a date or a time.")
    return " ".join(text.split())
