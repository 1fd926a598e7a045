"""Who speaks in a passage, for whom, and for when."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from operator import or_

from django.db.models import QuerySet

from .addresses import folders_above
from .language.audiences import AUDIENCES, ORDINARY, written_for
from .language.dates import MONTH
from .language.periods import Period, heading_periods
from .models import Document, Unit

OPENING_CHARS = 400
_FILED_AS_AN_ARTICLE = re.compile(
    r"/(?:20\d\d/\d\d|(?:[a-z]+-)?(?:news|blogs?|stories|archives?|newsletters?|minutes|tag|category|author))(?:[/.]|$)"
)
_DATELINE = re.compile(
    rf"^\W*(?:(?:posted|published|by)\b[^.\n]{{0,40}}?)?(?:\w+day,? )?"
    rf"{MONTH}\.? \d\d?\w{{0,2}},? 20\d\d\W*(?:$|by )",
    re.IGNORECASE | re.MULTILINE,
)
WHOLE_CAMPUS = Unit(key="", name="", kind=Unit.Kind.CAMPUS)


@dataclass(frozen=True)
class Scope:
    speaker: str = ""
    kind: str = Unit.Kind.CAMPUS
    office: str = ""
    """The kind of office, if the speaker is one."""
    audiences: frozenset[str] = frozenset()
    period: Period | None = None

    def __str__(self) -> str:
        """Such as "Financial Aid · 2026–27" or "Biological Sciences only"."""
        speaker = f"{self.speaker} only" if self.kind == Unit.Kind.ACADEMIC else self.speaker
        if self.kind == Unit.Kind.NEWS and "news" not in speaker.lower():
            speaker = f"{speaker} news" if speaker else "News"
        special = sorted(self.audiences - ORDINARY - written_for(self.speaker))
        whom = f"for {' and '.join(AUDIENCES[name].label for name in special)}" if special else ""
        return " · ".join(filter(None, [speaker, whom, self.period.label if self.period else ""]))


def is_article(key: str, text: str) -> bool:
    """News tells what was so on one day. It is filed as news, or has a date under its title."""
    return bool(_FILED_AS_AN_ARTICLE.search(key) or _DATELINE.search(text[:OPENING_CHARS]))


def audiences_of(key: str, headings: Sequence[str]) -> frozenset[str]:
    """The innermost heading that names anyone decides, and the address only when none does."""
    folders = key.partition("?")[0].split("/")[1:] if not key.startswith("file:") else []
    return next(filter(None, map(written_for, [*headings[::-1], *folders[::-1]])), frozenset())


def periods_of(headings: Sequence[str]) -> tuple[Period, ...]:
    """Those of the innermost heading that names any."""
    return next(filter(None, map(heading_periods, headings[::-1])), ())


def period_of(headings: Sequence[str]) -> Period | None:
    return max(periods_of(headings), default=None)


def documents_below(keys: Iterable[str]) -> QuerySet[Document]:
    return reduce(or_, map(Document.objects.live().under, keys), Document.objects.none())


class Speakers:
    def __init__(self, units: Sequence[Unit]) -> None:
        self._units = {unit.key: unit for unit in units}
        self.offices = {unit.office for unit in units if unit.office}
        self.on = lru_cache(20_000)(self._on)

    def _on(self, key: str) -> Unit:
        above = (self._units.get(folder) for folder in folders_above(key)[::-1])
        return next(filter(None, above), WHOLE_CAMPUS)

    def folders_of(self, office: str) -> list[str]:
        return [key for key, unit in self._units.items() if unit.office == office]


@lru_cache(maxsize=1)
def speakers(version: tuple) -> Speakers:
    """Units are replaced all at once, so the last id tells one set from another."""
    return Speakers(list(Unit.objects.all()))
