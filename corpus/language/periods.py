"""The term or year that a text speaks of."""

import re
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from .dates import MONTH
from .semesters import ANY_YEAR, SEASON, TERM_MONTHS, academic_years, printed_terms

ACADEMIC_YEAR_ENDS = 7
NEAR_CHARS = 50
_YEAR = r"20[0-4]\d"
_HAS_A_YEAR = re.compile(_YEAR)
_OF_A_DATE = re.compile(
    rf"\b{MONTH}\.?(?: \d\d?\w{{0,2}}(?: ?[-–] ?\d\d?)?,?)? ({_YEAR})\b|\d/\d\d?/({_YEAR})", re.I
)
# "From fall 2025" says when a rule began, not when it ends.
_SINCE = re.compile(
    rf"\b(?:since|as of|from|effective|beginning|starting)(?: in| with)?(?: the)? {SEASON}(?: \w+)? {_YEAR}\b"
    r"(?! ?(?:to|through|until|[-–]))",
    re.IGNORECASE,
)
# After capitals or a room's label the number is not a year, as in BIO 2010.
_ALONE = re.compile(rf"(?<![\d$.,#-])(?<![A-Z]{{2}} )(?<![Rr]oom )(?<![Ss]uite )({_YEAR})(?![\d–-]|[.,]\d)")


class Period(NamedTuple):
    last_month: int
    """Counted from the year 0."""
    label: str

    def years_before(self, month: int) -> float:
        return max(month - self.last_month, 0) / 12

    @property
    def academic_year(self) -> int:
        """The year in which it ends. A calendar year is taken for the earlier of its two."""
        return self.last_month // 12 - 1 if self.label.isdigit() else (self.last_month + 3) // 12

    def overlaps(self, other: "Period") -> bool:
        if self.label.isdigit() or other.label.isdigit():
            return bool(self.years & other.years)
        return self.academic_year == other.academic_year

    @property
    def years(self) -> set[int]:
        last = (self.last_month - 1) // 12
        return {last - 1, last} if "–" in self.label else {last}


def month_of(day: date) -> int:
    return 12 * day.year + day.month


def periods_in(text: str) -> list[Period]:
    """Terms, academic years, and the years of dates. A year alone in running text is mostly history."""
    if not _HAS_A_YEAR.search(text):
        return []
    text = _SINCE.sub("", _around_years(text))
    named = [Period(12 * t.year + TERM_MONTHS[t.season][1], str(t)) for t in printed_terms(text)]
    named += [
        Period(12 * (first + 1) + ACADEMIC_YEAR_ENDS, f"{first}–{(first + 1) % 100:02}")
        for first in academic_years(text)
    ]
    return named or [_whole(first or second) for first, second in _OF_A_DATE.findall(text)]


@lru_cache(maxsize=20_000)
def heading_periods(heading: str) -> tuple[Period, ...]:
    """In a title, a heading or a question, a year alone counts too."""
    return tuple(periods_in(heading) or map(_whole, _ALONE.findall(_SINCE.sub("", heading))))


def _around_years(text: str) -> str:
    """The patterns are slow, so they read only from a little before the first year to after the last."""
    years = [year.start() for year in ANY_YEAR.finditer(text)]
    start = text.rfind(" ", 0, max(years[0] - NEAR_CHARS, 0)) + 1
    end = text.find(" ", years[-1] + NEAR_CHARS)
    return text[start:end] if end > 0 else text[start:]


def _whole(year: str) -> Period:
    return Period(12 * int(year) + 12, year)
