"""Dates, and the weekdays, months, terms and years that stand without one."""

import re
from collections.abc import Iterator
from datetime import date

from ..dates import MONTH, MONTHS, TO, WEEKDAY, WEEKDAYS, YEAR, Day, read_days
from ..semesters import TERM, TERM_MONTHS, YEARS, Term, printed_terms, term_of, years_of
from .base import Key, Mention, blanked, mention

_LETTERS = {
    "m": 0,
    "mo": 0,
    "t": 1,
    "tu": 1,
    "w": 2,
    "we": 2,
    "th": 3,
    "r": 3,
    "f": 4,
    "fr": 4,
    "sa": 5,
    "su": 6,
}
_LETTER = "Mo|Tu|We|T[hH]|Fr|Sa|Su|[MTWRF]"
_ANY_WEEKDAY = rf"(?i:{WEEKDAY})|{_LETTER}"
_WEEKDAY_RANGE = re.compile(rf"\b({_ANY_WEEKDAY})\.?{TO}({_ANY_WEEKDAY})\b")
_WEEKDAY_NAME = re.compile(rf"\b({'|'.join(WEEKDAYS)})s?\b", re.I)
_WEEKS = {
    r"week ?days?|business days|entre semana": range(5),
    r"weekends?|fin(?:es)? de semana": range(5, 7),
    r"daily|every day|24/7|(?:7|seven) days a week": range(7),
}
_MONTH_NAME = re.compile(rf"\b({MONTH})(?:\.?,? (?:of |del? )?({YEAR}))?", re.I)
_MONTH_ALONE = re.compile(rf"[# ]*({MONTH})\.?(?: {YEAR})? ?", re.I)
_DAYS_ALONE = re.compile(
    rf"[- ]*(?:{WEEKDAY}\.?,? )?(\d\d?)(?:st|nd|rd|th)?(?: ?- ?(\d\d?))? ?(?:$|[:(-])", re.I
)


def stated(text: str) -> Iterator[Mention]:
    for day in read_days(text):
        yield Mention(day.start, day.end, (frozenset([("date", day.month, day.day, day.year, day.weekday)]),))


def stated_in_part(text: str) -> Iterator[Mention]:
    """Read last of all, when every full date and every course numbered like a year is struck out."""
    terms = [mention(found, ("term", term_of(found))) for found in TERM.finditer(text)]
    yield from terms
    text = blanked(text, terms)
    for found in YEARS.finditer(text):
        years = years_of(found)
        # "2026" may come from today's date, but "2026-27" names an academic year, which a source must name.
        yield mention(found, *[("year" if len(years) == 1 else "named year", year) for year in years])
    for found in _MONTH_NAME.finditer(text):
        before = text[max(0, found.start() - 8) : found.start()].lower()
        cued = re.search(r"\b(?:in|by|until|of|early|late|mid|en|de)[ -]$", before)
        if found[2] or (cued and found[1] != "may"):
            yield mention(found, ("month", MONTHS[found[1].lower()]), group=1)
    for found in _WEEKDAY_NAME.finditer(text):
        if len(found[1]) > 4 or found[1] in ("Mon", "Tue", "Tues", "Wed", "Thu", "Thur", "Fri"):
            yield mention(found, ("weekday", WEEKDAYS[found[1].lower()]))


def implied(text: str, unread: str, today: date) -> Iterator[Key]:
    """`unread` is the text without its phone numbers, amounts and rooms, which can look like years."""
    days = read_days(text, fractions=True) + _days_under_a_month(text)
    terms = set(printed_terms(text))
    spans = [years_of(found) for found in YEARS.finditer(unread)]
    years = {year for span in spans for year in span} | {term.year for term in terms}
    years |= {day.year for day in days if day.year}
    for day in days:
        yield from day_keys(day, {day.year} if day.year else years or _coming_years(day, today))
    for year in years:
        yield from (("year", year), ("named year", year))
    for span in spans:
        if len(span) == 2:
            terms |= {Term(season, span[season != "Fall"]) for season in TERM_MONTHS}
            terms |= {Term("Summer", span[0]), Term("Winter", span[0])}
    yield from (("term", term) for term in terms)
    for season in TERM_MONTHS.keys() - {term.season for term in terms}:
        yield from (("term", Term(season, year)) for year in years or (today.year, today.year + 1))
    yield from (("term", Term.around(date(day.year, day.month, 1))) for day in days if day.year)
    yield from (("month", MONTHS[name.lower()]) for name, _ in _MONTH_NAME.findall(text) if name != "may")
    yield from (("weekday", weekday) for weekday in weekdays_in(text))


def day_keys(day: Day, years: set[int]) -> Iterator[Key]:
    """Every way of saying this date: with or without its year and its weekday."""
    dates = [found for year in years if (found := day.in_year(year))]
    # A weekday settles which of several years is meant.
    dates = [found for found in dates if found.weekday() == day.weekday] or dates
    yield ("month", day.month)
    yield from (("date", day.month, day.day, None, weekday) for weekday in (None, day.weekday))
    for found in dates:
        weekday = found.weekday() if day.weekday is None else day.weekday
        yield ("weekday", weekday)
        for year in (None, found.year):
            yield from (("date", day.month, day.day, year, named) for named in (None, weekday))


def _coming_years(day: Day, today: date) -> set[int]:
    return {today.year, today.year + ((day.month, day.day) < (today.month, today.day))}


def _days_under_a_month(text: str) -> list[Day]:
    """Calendars often give the month once, as a heading or a cell, and then only day numbers."""
    days, month = [], None
    for cell in re.split(r"[|\n]", text):
        if named := _MONTH_ALONE.fullmatch(cell):
            month = MONTHS[named[1].lower()]
        elif month and (found := _DAYS_ALONE.match(cell)):
            days += [Day(0, 0, month, int(number), None, None) for number in found.groups() if number]
    return days


def weekdays_in(text: str) -> Iterator[int]:
    numbers = WEEKDAYS | _LETTERS
    yield from (WEEKDAYS[name.lower()] for name in _WEEKDAY_NAME.findall(text))
    for first, last in _WEEKDAY_RANGE.findall(text):
        start, end = numbers[first.lower()], numbers[last.lower()]
        yield from ((start + step) % 7 for step in range((end - start) % 7 + 1))
    for letters in re.findall(rf"\b(?:{_LETTER}){{1,7}}\b", text):
        if letters != "We":
            yield from (numbers[letter.lower()] for letter in re.findall(_LETTER, letters))
    for pattern, weekdays in _WEEKS.items():
        if re.search(pattern, text, re.I):
            yield from weekdays
