"""The quotes for a question, and how sure to be of them."""

from dataclasses import dataclass

from django.utils import timezone

from chat.models import Status
from corpus.language.periods import month_of
from corpus.scope import Scope
from corpus.search import Confidence, Hit, Results
from corpus.search.ranking import chance

from .evidence import agreeing, contradicts, evidence, misses_a_name
from .excerpts import Excerpt, choose, is_redundant
from .statements import WEIGHTS, Statement, statements

ANSWERED_FROM = 0.7
UNSURE_FROM = 0.06
# A second page is pointed to only if it is a real rival of the first.
RIVAL_SHARE = 0.15
YEARS_OUT_OF_DATE = 1


@dataclass(frozen=True)
class Quote:
    hit: Hit
    markdown: str
    scope: Scope
    agreeing: tuple[Hit, ...] = ()
    """Other pages that say the same."""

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
    return judged(results, statements(results.asked, results.hits))


def judged(results: Results, by_hit: list[list[Statement]]) -> Quotation:
    weighed = [
        (chance(evidence(results, run), WEIGHTS["right"]), run) for run in choose(by_hit, results.asked)
    ]
    if not weighed:
        return Quotation(Status.NO_ANSWER, 0.0, [])
    (confidence, first), *rest = sorted(weighed, key=lambda pair: -pair[0])
    if confidence < UNSURE_FROM and results.hits[0].confidence == Confidence.LOW:
        return Quotation(Status.NO_ANSWER, confidence, [])
    quote = quote_of(first, results)
    rivals = [run for mark, run in rest if mark >= RIVAL_SHARE * confidence and not is_redundant(run, first)]
    if rival := next((run for run in rivals if contradicts(results, first, run)), None):
        return Quotation(Status.UNSURE, confidence, [quote, quote_of(rival, results)], disagree=True)
    is_outdated = not results.asked.years and quote.years_old >= YEARS_OUT_OF_DATE
    is_doubtful = is_outdated or not results.mode.endswith("+rerank") or misses_a_name(results, first)
    if confidence >= ANSWERED_FROM and not is_doubtful:
        return Quotation(Status.ANSWERED, confidence, [quote])
    return Quotation(Status.UNSURE, confidence, [quote, *(quote_of(run, results) for run in rivals[:1])])


def quote_of(excerpt: Excerpt, results: Results) -> Quote:
    return Quote(excerpt.hit, excerpt.markdown(), excerpt.scope, tuple(agreeing(results, excerpt)))
