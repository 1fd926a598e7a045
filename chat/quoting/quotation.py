"""The quotes for a question, and how sure to be of them."""

from dataclasses import dataclass
from itertools import chain

from django.utils import timezone

from chat.models import Status
from corpus.language.periods import month_of
from corpus.scope import Scope
from corpus.search import Confidence, Hit, Results
from corpus.search.ranking import chance

from .evidence import contradicts, evidence, misses_a_name
from .excerpts import Excerpt, choose
from .reading import read
from .statements import WEIGHTS, Statement, statements

ANSWERED_FROM = 0.7
UNSURE_FROM = 0.06
POINTERS = 2
YEARS_OUT_OF_DATE = 1


@dataclass(frozen=True)
class Quote:
    hit: Hit
    markdown: str
    scope: Scope

    @property
    def years_old(self) -> float:
        return self.scope.period.years_before(month_of(timezone.now().date())) if self.scope.period else 0

    @property
    def is_past(self) -> bool:
        return self.years_old > 0


@dataclass(frozen=True)
class Quotation:
    status: str
    """`answered`, `unsure` or `no_answer`."""
    confidence: float
    """The estimated chance that the first quote is the answer."""
    quotes: list[Quote]
    """One for `answered`, the best page or two for `unsure`, and none for `no_answer`."""
    disagree: bool = False
    """The two quotes give different values for the same thing."""


def quote_answer(results: Results) -> Quotation:
    by_hit = statements(results.asked, results.hits)
    was_read = results.mode.endswith("+rerank") and read(results.asked.question, by_hit)
    return judged(results, by_hit, was_read=was_read)


def judged(results: Results, by_hit: list[list[Statement]], *, was_read: bool) -> Quotation:
    if not (excerpts := choose(by_hit, results.asked)):
        return Quotation(Status.NO_ANSWER, 0.0, [])
    first, *others = excerpts
    confidence = chance(evidence(results, first, list(chain.from_iterable(by_hit))), WEIGHTS["right"])
    if confidence < UNSURE_FROM and results.hits[0].confidence == Confidence.LOW:
        return Quotation(Status.NO_ANSWER, confidence, [])
    if rival := next((other for other in others if contradicts(results, first, other)), None):
        return Quotation(Status.UNSURE, confidence, [_quote(first), _quote(rival)], disagree=True)
    is_outdated = not results.asked.years and _quote(first).years_old >= YEARS_OUT_OF_DATE
    if confidence >= ANSWERED_FROM and was_read and not is_outdated and not misses_a_name(results, first):
        return Quotation(Status.ANSWERED, confidence, [_quote(first)])
    return Quotation(Status.UNSURE, confidence, list(map(_quote, excerpts[:POINTERS])))


def _quote(excerpt: Excerpt) -> Quote:
    return Quote(excerpt.hit, excerpt.markdown(), excerpt.scope)
