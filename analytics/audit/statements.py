"""A claim in its setting: who makes it, for whom, for when, and about what."""

import re
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import cast

from campus.models.audit import Excerpt
from corpus.language.audiences import ORDINARY
from corpus.language.periods import Period, heading_periods, month_of, periods_in
from corpus.language.semesters import SEASONS
from corpus.models import Unit
from corpus.scope import audiences_of, period_of

from .claims import CONTACTS, Claim
from .naming import naming

Words = frozenset[str]
ENOUGH_WORDS = 3
YEARS_CURRENT = 2
_BOUND = re.compile(
    r"\b(?:(?P<min>min(?:imum)?|at least|no (?:less|fewer) than|(?<!no )(?<!not )(?:more than|over))"
    r"|(?P<max>max(?:imum)?|up to|no more than|(?:less|fewer) than|limit\w*))\b",
    re.IGNORECASE,
)


@dataclass(eq=False)
class Page:
    id: int
    key: str
    url: str
    title: str
    unit: Unit

    @cached_property
    def titled(self) -> Words:
        return naming(self.title) - naming(self.unit.name)

    @cached_property
    def name(self) -> Words:
        """Its title and the end of its address, less the name of the unit that speaks."""
        below = self.key.removeprefix(self.unit.key).split("/")[1:]
        return self.titled | naming(" ".join(below[-2:])) - naming(self.unit.name)

    def excerpt(self, section: str, text: str, value: str, measure: str = "", key: str = "") -> Excerpt:
        where = {"document": self.id, "url": self.url, "title": self.title, "section": section}
        return cast(Excerpt, {**where, "text": text, "value": value, "measure": measure, "key": key})


@dataclass(eq=False)
class Statement:
    page: Page
    claim: Claim

    @cached_property
    def words(self) -> Words:
        return naming(self.claim.clause)

    @cached_property
    def heading(self) -> Words:
        return naming("".join(self.claim.headings[-1:]))

    @cached_property
    def levels(self) -> list[Words]:
        """What stands before and above it, the nearest first."""
        claim = self.claim
        opening = claim.sentence.partition(claim.clause.partition("~")[0] or claim.written)[0]
        above = [
            opening * (len(self.words) < ENOUGH_WORDS),
            claim.label,
            *claim.headings[::-1],
            self.page.title,
        ]
        return list(map(naming, above))

    @cached_property
    def subject(self) -> Words:
        """Its own words, and as many levels above them as it takes to name something."""
        subject = self.words
        for level in self.levels:
            if len(subject) < ENOUGH_WORDS:
                subject |= level
        return subject

    @cached_property
    def frame(self) -> Words:
        return frozenset().union(*self.levels) - naming(self.page.unit.name)

    @cached_property
    def setting(self) -> Words:
        """Every word that could bear on it."""
        page = self.page
        return naming(self.claim.sentence) | self.frame | naming(page.unit.name) | naming(page.key)

    @cached_property
    def owner(self) -> Words:
        """Whose contact or hours it is, where that is not simply the unit that speaks."""
        near = self.words | naming(self.claim.label) | self.heading
        return (near or self.page.titled) - naming(self.page.unit.name)

    @cached_property
    def audiences(self) -> Words:
        claim = self.claim
        around = [self.page.title, *claim.headings, claim.label, claim.sentence]
        return audiences_of(self.page.key, around) - ORDINARY

    @cached_property
    def period(self) -> Period | None:
        claim = self.claim
        near = periods_in(claim.clause.replace("~", claim.written, 1)) or heading_periods(claim.label)
        return max(near) if near else period_of([self.page.title, *claim.headings])

    @cached_property
    def when(self) -> tuple:
        seasons = (level.intersection(SEASONS) for level in [self.words, *self.levels])
        return self.period, next(filter(None, seasons), None)

    @cached_property
    def bound(self) -> str:
        found = _BOUND.search(self.claim.clause)
        return found.lastgroup or "" if found else ""

    def is_long_past(self, today: date) -> bool:
        return bool(self.period and self.period.years_before(month_of(today)) > YEARS_CURRENT)

    def excerpt(self) -> Excerpt:
        claim = self.claim
        section = " › ".join(filter(None, [*claim.headings[-1:], claim.label]))
        return self.page.excerpt(section, claim.sentence, claim.written, claim.measure, claim.key)

    @property
    def beside(self) -> tuple:
        """The same for the values that a reader sees together: a section's, or a whole page's contacts."""
        page = (self.page.id, self.claim.measure)
        return page if self.claim.measure in CONTACTS else (*page, self.period, *self.claim.headings)

    @property
    def slot(self) -> tuple:
        """The same for the values that a page gives in the same words."""
        return self.page.id, self.claim.measure, self.words, self.when, self.bound

    @property
    def in_unit(self) -> tuple:
        return self.page.unit.key, self.claim.measure
