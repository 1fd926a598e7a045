"""The quotes for a question, and how sure to be of them."""

from dataclasses import dataclass

from django.utils import timezone

from chat.models import Status
from corpus.language import facts
from corpus.language.facts import Fact
from corpus.language.periods import month_of
from corpus.markup import plain
from corpus.models import Unit
from corpus.scope import Scope
from corpus.search import Confidence, Hit, Results
from corpus.search.query import Query
from corpus.search.ranking import chance, weighted
from corpus.search.standing import age

from .evidence import agreeing, contradicts, evidence, misses_a_name
from .excerpts import Excerpt, choose, is_older, is_redundant
from .statements import WEIGHTS, Statement, statements

ANSWERED_FROM = 0.68
UNSURE_FROM = 0.06
# A second page is pointed to only if it is a real rival of the first.
RIVAL_SHARE = 0.15
POINTERS = 2
# A less likely quote with another figure is more often about another thing.
CREDIBLE_SHARE = 0.75
# How the hits rank says more about which quote is best than about whether that one is right.
BETTER_HIT = 0.3
# A newer term's quote goes before an older one's if it is this likely beside it.
NEWER_SHARE = 0.4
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
    if not (weighed := _weighed(results, runs := choose(by_hit, results.asked))):
        return Quotation(Status.NO_ANSWER, 0.0, [])
    (confidence, first), *rivals = weighed
    if confidence < UNSURE_FROM and results.hits[0].confidence == Confidence.LOW:
        return Quotation(Status.NO_ANSWER, confidence, [])
    quote = quote_of(first, results)
    least = CREDIBLE_SHARE * confidence
    opposed = (run for mark, run in rivals if contradicts(results, first, run, is_credible=mark >= least))
    if rival := next(opposed, None):
        return Quotation(Status.UNSURE, confidence, [quote, quote_of(rival, results)], disagree=True)
    if confidence >= ANSWERED_FROM and not _is_doubtful(results, first, quote):
        return Quotation(Status.ANSWERED, confidence, [quote])
    if (brief := choose(by_hit, results.asked, brief=True)) != runs:
        weighed = _weighed(results, brief)
    return Quotation(Status.UNSURE, confidence, [quote_of(run, results) for _, run in weighed[:POINTERS]])


def _weighed(results: Results, runs: list[Excerpt]) -> list[tuple[float, Excerpt]]:
    """The likeliest and its real rivals, each with its chance of being the answer."""
    signs = [(evidence(results, run), run) for run in runs]
    signs.sort(key=lambda pair: -weighted(pair[0], WEIGHTS["right"]) - BETTER_HIT * pair[0]["hit"])
    if not (weighed := [(chance(its, WEIGHTS["right"]), run) for its, run in signs]):
        return []
    best, first = weighed[0]
    if not results.asked.periods:
        newer = (
            pair for pair in weighed if pair[0] >= NEWER_SHARE * best and _supersedes(pair[1], first, results)
        )
        best, first = next(newer, weighed[0])
    rivals = [
        (mark, run) for mark, run in weighed if mark >= RIVAL_SHARE * best and not is_redundant(run, first)
    ]
    return [(best, first), *rivals]


def _supersedes(run: Excerpt, other: Excerpt, results: Results) -> bool:
    """A later term's quote does. So does a date that names no year, if the other's term is over."""
    if Fact.DATE in results.asked.asks and quote_of(other, results).is_past and not run.scope.period:
        return Fact.DATE in facts.held(run.likeliest.text)
    return is_older(other, run)


def _is_doubtful(results: Results, excerpt: Excerpt, quote: Quote) -> bool:
    """What rules out a sure answer, however well the rest fits."""
    query, hit = results.asked, excerpt.hit
    return bool(
        not results.mode.endswith("+rerank")
        or hit.signals["look_alike"]
        or excerpt.likeliest.signals["look_alike"]
        or hit.scope.kind == Unit.Kind.NEWS
        or misses_a_name(results, excerpt)
        or facts.is_left_unanswered(query.focus.said or query.text, plain(quote.markdown))
        or (_is_for_another_term(excerpt, query) if query.periods else _is_outdated(quote, query))
    )


def _is_for_another_term(excerpt: Excerpt, query: Query) -> bool:
    """A line that names no term is for those that the rest of the quote names."""
    named = excerpt.likeliest.periods or [period for s in excerpt.statements for period in s.periods]
    return bool(age(named, query))


def _is_outdated(quote: Quote, query: Query) -> bool:
    """A date is no answer once its term is over. A sum may hold a while longer, and a rule for years."""
    if not quote.is_past:
        return False
    is_timely = facts.held(quote.markdown) & (Fact.MONEY | Fact.DATE)
    return Fact.DATE in query.asks or bool(is_timely and quote.years_old >= YEARS_OUT_OF_DATE)


def quote_of(excerpt: Excerpt, results: Results) -> Quote:
    return Quote(excerpt.hit, excerpt.markdown(), excerpt.scope, tuple(agreeing(results, excerpt)))
