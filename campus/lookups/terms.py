"""Terms as students name them: `Fall 2026`, `fa26`, `this spring`, `next semester`, `2027`."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date

from corpus.language.semesters import find_term

# The months by which a term has begun and ended on nearly every campus.
MONTHS = {"Winter": (1, 3), "Spring": (2, 5), "Summer": (6, 8), "Fall": (9, 12)}
_SEASONS = {"w": "Winter", "sp": "Spring", "su": "Summer", "f": "Fall", "a": "Fall", "s": "Spring"}
_SEASON = r"fall|autumn|winter|spring|summer"
_UNIT = r"semester|quarter|term|sem|qtr"
_NAMED = re.compile(
    rf"""\b(?:(?P<pointer>this\ coming|this|next|coming|upcoming|current)\ )?(?:
        (?:(?P<before>20\d\d)\ )?(?P<season>{_SEASON})(?:\ (?P<called>{_UNIT}))?
            (?:,?\ ?(?:of\ |in\ )?['’]?(?P<after>(?:20)?[2-4]\d))?
      | (?P<short>fa?|wi?|sp?|su)['’]?(?P<digits>[2-4]\d)
      | (?(pointer)(?P<unit>{_UNIT})|(?P<year>20[1-4]\d))
    )\b""",
    re.IGNORECASE | re.VERBOSE,
)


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
        return self.year, MONTHS.get(self.season, (0, 0))[0]

    def is_over(self, today: date) -> bool:
        return bool(self.year) and (self.year, MONTHS.get(self.season, (1, 12))[1]) < (
            today.year,
            today.month,
        )

    def admits(self, other: "Term") -> bool:
        return self.season in ("", other.season) and self.year in (0, other.year)

    def among(self, known: Iterable["Term"], today: date) -> "Term | None":
        """A relative term as one of the known ones, if they reach that far. Any other term as it is."""
        if not self.relative:
            return self
        seasons = ("Spring", "Fall") if self.relative.endswith("semester") else MONTHS
        ahead = {term for term in known if term.season in seasons and not term.is_over(today)}
        if self.relative.startswith("next"):
            ahead = {term for term in ahead if term.order > (today.year, today.month)}
        first = min(ahead, key=lambda term: term.order, default=None)
        return first if first and first.order <= (today.year + 1, today.month) else None


def find_terms(text: str) -> Iterator[tuple[re.Match[str], Term]]:
    for match in _NAMED.finditer(text):
        digits = match["before"] or match["after"] or match["digits"] or match["year"]
        name = (match["season"] or match["short"] or "").lower()
        season = _SEASONS.get(name[:2]) or _SEASONS.get(name[:1], "")
        if match["unit"]:
            pointer = "this" if match["pointer"].lower() in ("this", "current") else "next"
            unit = "semester" if match["unit"].lower().startswith("sem") else "term"
            yield match, Term(relative=f"{pointer} {unit}")
        else:
            yield match, Term(season, 2000 + int(digits[-2:]) if digits else 0)
