"""Terms and academic years, as pages print them and as students name them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date

from .dates import YEAR, full_year

# The months by which a term has begun and ended on nearly every campus.
TERM_MONTHS = {"Winter": (1, 3), "Spring": (2, 5), "Summer": (6, 8), "Fall": (9, 12)}
_NAMES = {"Winter": "invierno", "Spring": "primavera", "Summer": "verano", "Fall": "autumn otono"}
SEASONS = {name: season for season, names in _NAMES.items() for name in f"{season.lower()} {names}".split()}
SEASON = f"(?:{'|'.join(SEASONS)})"
_INITIALS = {"w": "Winter", "sp": "Spring", "su": "Summer", "f": "Fall", "s": "Spring"}
_UNIT = r"semester|quarter|term|sem|qtr"
_YEARS = rf"{YEAR}(?:[-–/](?:20)?\d\d(?![\d/-]))?"

YEARS = re.compile(rf"(?<![\d$])(?<!\d[.,])(?P<first>{YEAR})(?: ?[-–/] ?(?P<last>{YEAR}|\d\d(?![\d/-])))?")
TERM = re.compile(
    rf"\b(?P<season>{SEASON})[\s,_-]{{0,3}}(?:(?:{_UNIT}|session|intersession)[\s,]{{1,3}})?(?:of |del? )?"
    rf"(?:(?P<year>{_YEARS})|['’](?P<short>\d\d)\b)"
    rf"|\b(?P<year_first>{_YEARS})[\s_-]{{0,3}}(?P<season_last>{SEASON})\b(?! {YEAR})",
    re.IGNORECASE,
)
"""A season with its year, as pages print it."""
_SAID = re.compile(
    rf"""\b(?:(?P<pointer>this\ coming|this|next|coming|upcoming|current)\ )?(?:
        (?:(?P<before>20\d\d)\ )?(?P<season>{SEASON})(?:\ (?P<called>{_UNIT}))?
            (?:,?\ ?(?:of\ |in\ )?['’]?(?P<after>(?:20)?[2-4]\d))?
      | (?P<short>fa?|wi?|sp?|su)['’]?(?P<digits>[2-4]\d)
      | (?(pointer)(?P<unit>{_UNIT})|(?P<year>20[1-4]\d))
    )\b""",
    re.IGNORECASE | re.VERBOSE,
)
_CODED = re.compile(
    r"(?:20)?(?P<year>\d\d)[ /-]?(?P<season>FA|WI|SP|SU)|(?P<first>FA|WI|SP|SU)[ /-]?(?:20)?(?P<last>\d\d)"
)
ANY_YEAR = re.compile(r"(?:20|19|'|’)\d\d")


@dataclass(frozen=True)
class Term:
    """As much of a term as was said."""

    season: str = ""
    year: int = 0
    relative: str = ""
    """Such as `this term` or `next semester`."""

    def __str__(self) -> str:
        return self.relative or f"{self.season} {self.year or ''}".strip()

    @classmethod
    def named(cls, text: str) -> "Term":
        return next((term for _, term in find_terms(find_term(text) or text)), cls())

    @classmethod
    def around(cls, day: date) -> "Term":
        return cls("Spring" if day.month < 6 else "Summer" if day.month < 8 else "Fall", day.year)

    @property
    def order(self) -> tuple[int, int]:
        return self.year, TERM_MONTHS.get(self.season, (0, 0))[0]

    def is_over(self, today: date) -> bool:
        last_month = TERM_MONTHS.get(self.season, (1, 12))[1]
        return bool(self.year) and (self.year, last_month) < (today.year, today.month)

    def admits(self, other: "Term") -> bool:
        return self.season in ("", other.season) and self.year in (0, other.year)

    def among(self, known: Iterable["Term"], today: date) -> "Term | None":
        """A relative term as one of the known ones, if they reach that far. Any other term as it is."""
        if not self.relative:
            return self
        seasons = ("Spring", "Fall") if self.relative.endswith("semester") else TERM_MONTHS
        ahead = {term for term in known if term.season in seasons and not term.is_over(today)}
        if self.relative.startswith("next"):
            ahead = {term for term in ahead if term.order > (today.year, today.month)}
        first = min(ahead, key=lambda term: term.order, default=None)
        return first if first and first.order <= (today.year + 1, today.month) else None


def find_terms(text: str) -> Iterator[tuple[re.Match[str], Term]]:
    """In a student's words: `Fall 2026`, `fa26`, `this spring`, `next semester`, `2027`."""
    for match in _SAID.finditer(text):
        digits = match["before"] or match["after"] or match["digits"] or match["year"]
        if match["unit"]:
            pointer = "this" if match["pointer"].lower() in ("this", "current") else "next"
            unit = "semester" if match["unit"].lower().startswith("sem") else "term"
            yield match, Term(relative=f"{pointer} {unit}")
        else:
            season = _season(match["season"] or match["short"] or "")
            yield match, Term(season, 2000 + int(digits[-2:]) if digits else 0)


def printed_terms(text: str) -> list[Term]:
    """Every term that a page names with its year, in order."""
    return list(map(term_of, TERM.finditer(text))) if ANY_YEAR.search(text) else []


def find_term(text: str) -> str:
    """The first term that the text names with its year, as `Fall 2026`, or else an empty string."""
    return next(map(str, printed_terms(text)), "")


def term_of(found: re.Match[str]) -> Term:
    """A match of `TERM`. Of an academic year's terms, only the fall is in its first year."""
    season, years = _season(found["season"] or found["season_last"]), found["year"] or found["year_first"]
    year = full_year(years[:4] if years else found["short"])
    return Term(season, year + bool(years and season != "Fall" and academic_years(years)))


def normalise_term(term: str) -> str:
    """`FALL Semester 2022` and `22/FA` become `Fall 2022`. A name that says more is kept."""
    term = " ".join(term.split())
    if coded := _CODED.fullmatch(term.upper()):
        return f"{_season(coded['season'] or coded['first'])} 20{coded['year'] or coded['last']}"
    bare = re.sub(r"(?i) (semester|quarter|term)$", "", term)
    return find_term(term) if TERM.fullmatch(bare) and not academic_years(term) else term


def years_of(found: re.Match[str]) -> list[int]:
    """A match of `YEARS`: one year, or both years of "2025-26"."""
    first, last = int(found["first"]), found["last"]
    if not last:
        return [first]
    return [first, int(last) if len(last) == 4 else first // 100 * 100 + int(last)]


def academic_years(text: str) -> list[int]:
    """The first year of each academic year named: 2025 for "2025-26"."""
    spans = map(years_of, YEARS.finditer(text)) if ANY_YEAR.search(text) else ()
    return [span[0] for span in spans if span[-1] == span[0] + 1]


def _season(name: str) -> str:
    name = name.lower()
    return SEASONS.get(name) or _INITIALS.get(name[:2]) or _INITIALS.get(name[:1], "")
