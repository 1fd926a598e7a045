"""The quotes for a question, and how sure to be of them."""

from dataclasses import dataclass

from chat.models import Status
from corpus.search import Confidence, Hit, Results
from corpus.search.ranking import chance

from .evidence import evidence, is_outdated, misses_a_name
from .excerpts import Excerpt, choose
from .reading import read
from .statements import WEIGHTS, statements

ANSWERED_FROM = 0.6
UNSURE_FROM = 0.1
BRIEF_CHARS = 640
# An unsure reply shows more of the pages, unless the likely place of the answer is clear.
FULLER_CHARS = 1150
CLEAR_CHANCE = 0.6


@dataclass(frozen=True)
class Quote:
    hit: Hit
    markdown: str


@dataclass(frozen=True)
class Quotation:
    status: str
    """`answered`, `unsure` or `no_answer`."""
    confidence: float
    """The estimated chance that the quotes hold the answer."""
    quotes: list[Quote]
    """At most three, the best first; none for `no_answer`."""


def quote_answer(results: Results) -> Quotation:
    by_hit = statements(results.question, results.hits)
    # A server too busy to rerank is too busy to read.
    was_read = results.mode.endswith("+rerank") and read(results.question, by_hit)
    if not (excerpts := choose(by_hit, BRIEF_CHARS)):
        return Quotation(Status.NO_ANSWER, 0.0, [])
    signals = evidence(results, excerpts)
    confidence = chance(signals, WEIGHTS["right_read" if was_read else "right"])
    if confidence < UNSURE_FROM and results.hits[0].confidence == Confidence.LOW:
        return Quotation(Status.NO_ANSWER, confidence, [])
    doubtful = misses_a_name(results, excerpts) or is_outdated(results, excerpts)
    if confidence >= ANSWERED_FROM and not doubtful:
        return Quotation(Status.ANSWERED, confidence, quotes_of(excerpts))
    if signals["quoted_chance"] < CLEAR_CHANCE:
        excerpts = choose(by_hit, FULLER_CHARS)
    return Quotation(Status.UNSURE, confidence, quotes_of(excerpts))


def quotes_of(excerpts: list[Excerpt]) -> list[Quote]:
    return [Quote(excerpt.statements[0].hit, excerpt.markdown()) for excerpt in excerpts]
