"""Dates, months and weekdays, in English and Spanish."""

import re
from dataclasses import dataclass, replace
from datetime import date

TO = r"(?: ?[-–] ?| (?:to|through|thru|until|till|al?|hasta(?: el)?) )"
_MONTHS = (
    "january jan enero ene",
    "february feb febrero",
    "march mar marzo",
    "april apr abril abr",
    "may mayo",
    "june jun junio",
    "july jul julio",
    "august aug agosto",
    "september sept sep septiembre setiembre",
    "october oct octubre",
    "november nov noviembre",
    "december dec diciembre dic",
)
_WEEKDAYS = (
    "monday mon lunes",
    "tuesday tues tue martes",
    "wednesday weds wed miercoles",
    "thursday thurs thur thu jueves",
    "friday fri viernes",
    "saturday sat sabado",
    "sunday sun domingo",
)
MONTHS = {name: number for number, names in enumerate(_MONTHS, 1) for name in names.split()}
WEEKDAYS = {name: number for number, names in enumerate(_WEEKDAYS) for name in names.split()}

MONTH = rf"(?:{'|'.join(MONTHS)})(?![a-z])"
WEEKDAY = rf"(?:{'|'.join(WEEKDAYS)})(?![a-z])"
YEAR = r"(?:19|20)\d\d(?!\d)"
DATE_HINT = rf" (?:{'|'.join(names[:3] for names in _MONTHS)})[a-z]*+\.? \d"
"""Far quicker than `read_days`, for asking whether lower-case text holds a date at all."""
_ORDINAL_NAMES = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
    thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""
ORDINALS = {name: number for number, name in enumerate(_ORDINAL_NAMES.split(), 1)} | {
    "thirtieth": 30,
    "primero": 1,
}
ORDINALS |= {f"twenty-{name}": 20 + n for name, n in ORDINALS.items() if n < 10} | {"thirty-first": 31}
_DAY = rf"(?:(?:3[01]|[12]\d|0?[1-9])(?!\d)(?: ?(?:st|nd|rd|th)\b|ro\b|o\b)?|(?:{'|'.join(ORDINALS)})\b)"
_NOT_A_DAY = r"(?![:/]\d|[.,]\d{3}\b|\.\d\d\b| ?(?:[ap]\.? ?m\b|%|noon|units?\b|days?\b))"
_NOT_HOURS = rf"(?!{TO}\d\d?(?::\d\d| ?[ap]\.? ?m\b))"
_AND = rf"(?:{TO}|,? (?:and|or|y|o|&) |, ?)"
_BEFORE = rf"(?:(?P<weekday>{WEEKDAY})\.?,? ?(?:the |el |[-|(] ?)?)?"
_YEAR_AFTER = rf"(?:(?:,? (?:del? |of )?|,)(?P<year>{YEAR})|,? '(?P<short>\d\d)\b)?"
_AFTER = rf"(?: \((?P<weekday_after>{WEEKDAY})\.?\))?"
_FORMS = [
    re.compile(rf"(?:(?<![a-z])|(?-i:(?<=[a-z])(?=[A-Z]))){_BEFORE}{form}{_AFTER}", re.I)
    for form in (
        rf"(?<![\d/-])(?P<year>{YEAR})(?P<bar>[-/])(?P<month>\d\d?)(?P=bar)(?P<days>\d\d?)(?!\d)",
        r"(?<![\d/.])(?P<month>\d\d?)(?P<bar>[-/.])(?P<days>\d\d?)(?P=bar)"
        rf"(?:(?P<year>{YEAR})|(?P<short>\d\d)(?![\d/]))",
        rf"(?<![\d-])(?P<days>\d\d?)-(?P<month>{MONTH})-(?:(?P<year>{YEAR})|(?P<short>\d\d)\b)",
        rf"(?P<month>{MONTH})\.? ?(?:the )?(?P<days>{_DAY}{_NOT_A_DAY}"
        rf"(?:{_AND}{_DAY}{_NOT_A_DAY}{_NOT_HOURS}(?! (?:de |of )?{MONTH})){{0,8}}){_YEAR_AFTER}",
        rf"(?<![\d:$.])(?P<days>{_DAY}(?:{_AND}(?:el )?{_DAY}){{0,8}})(?: de | of |[ -])"
        rf"(?!(?-i:may)\b(?! {YEAR}))"
        rf"(?P<month>{MONTH})(?:\.(?= {YEAR}))?{_YEAR_AFTER}",
        r"(?<![\d/.$])(?P<month>\d\d?)/(?P<days>\d\d?(?:-\d\d?(?![\d/:]| ?[ap]\.?m))?)(?![\d/%])",
    )
]
_FRACTION = re.compile(r"1/[2348]|2/3|3/4")
_DATE_CUE = re.compile(r"\b(?:on|by|due|until|from|is|deadline|before|after|through|el):? $|\| $", re.I)
_JOINED = re.compile(rf"\.?(?:{TO}| (?:and|y) )(?:the |el )?", re.I)


@dataclass(frozen=True)
class Day:
    """A date as written, which may lack its year."""

    start: int
    end: int
    month: int
    day: int
    year: int | None
    weekday: int | None
    opens_range: bool = False

    def in_year(self, year: int) -> date | None:
        try:
            return date(year, self.month, self.day)
        except ValueError:
            return None


def read_days(text: str, fractions: bool = False) -> list[Day]:
    """Every date in tidied text, in order. With `fractions`, "1/2" is January 2 wherever it stands."""
    days: list[Day] = []
    rest = text
    numeric, named = re.search(r"\d[-/.]\d", text), not MONTHS.keys().isdisjoint(_words(text))
    for form in _FORMS:
        if not (named if MONTH in form.pattern else numeric):  # most text has no date, and the forms are slow
            continue
        characters = list(rest)
        for found in form.finditer(rest):
            cued = _DATE_CUE.search(text[max(0, found.start() - 12) : found.start()])
            if _FRACTION.fullmatch(found[0]) and not (fractions or cued):
                continue
            if read := _days_of(found):
                days += read
                characters[found.start() : found.end()] = "~" * len(found[0])
        rest = "".join(characters)
    days.sort(key=lambda day: day.start)
    for index in reversed(range(len(days) - 1)):
        days[index] = _joined(days[index], days[index + 1], text)
    return days


def _words(text: str) -> list[str]:
    return [word.lower() for word in re.findall("[A-Z]?[a-z]+|[A-Z]+", text)]


def _days_of(found: re.Match[str]) -> list[Day]:
    parts = found.groupdict()
    year = full_year(parts.get("year") or parts.get("short") or "") or None
    month = MONTHS.get(parts["month"].lower()) or int(parts["month"]) if parts["month"].isascii() else 0
    numbers = [
        ORDINALS.get(day.lower()) or int(re.sub(r"\D", "", day) or 0)
        for day in re.findall(_DAY, parts["days"], re.I)
    ]
    if month > 12 and year and numbers:
        month, numbers = numbers[0], [month]
    if not 1 <= month <= 12:
        return []
    weekday = WEEKDAYS.get((parts["weekday"] or parts["weekday_after"] or "").lower())
    is_range = bool(re.search(rf"{TO}(?:el )?\d", parts["days"], re.I))
    last = len(numbers) - 1
    named = 0 if parts["weekday"] else last
    return [
        Day(*found.span(), month, day, year, weekday if index == named else None, is_range and index < last)
        for index, day in enumerate(numbers)
    ]


def _joined(first: Day, second: Day, text: str) -> Day:
    """In "December 15 - January 5, 2026" the first date takes its year from the second."""
    between = text[first.end : second.start]
    if not _JOINED.fullmatch(between):
        return first
    year = first.year or (second.year and second.year - (first.month > second.month))
    return replace(first, year=year, opens_range=not re.search(r"\b(?:and|y)\b", between))


def full_year(digits: str) -> int:
    """Of two digits or four, and 0 of none."""
    return int(digits or 0) + (len(digits) == 2) * (2000 if digits < "70" else 1900)
