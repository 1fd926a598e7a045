"""The quotes for a question, and how sure to be of them."""

from dataclasses import dataclass

from chat.models import Status
from corpus.markup import plain
from corpus.search import Hit, Results, cues
from corpus.search.question import Question
from corpus.search.ranking import chance
from corpus.search.terms import terms

from .excerpts import Excerpt, choose
from .statements import WEIGHTS, statements

ANSWERED_FROM = 0.68
UNSURE_FROM = 0.12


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


def quote_answer(question: str, results: Results) -> Quotation:
    asked = results.question
    excerpts = choose(statements(asked, results.hits)) if asked and results.hits else []
    if not asked or not excerpts:
        return Quotation(Status.NO_ANSWER, 0.0, [])
    signals = evidence(asked, excerpts)
    confidence = chance(signals, WEIGHTS["right_reranked" if "cross_encoder" in signals else "right"])
    if confidence < UNSURE_FROM:
        return Quotation(Status.NO_ANSWER, confidence, [])
    quotes = [Quote(excerpt.statements[0].hit, excerpt.markdown()) for excerpt in excerpts]
    return Quotation(Status.ANSWERED if confidence >= ANSWERED_FROM else Status.UNSURE, confidence, quotes)


def evidence(question: Question, excerpts: list[Excerpt]) -> dict[str, float]:
    hit = excerpts[0].statements[0].hit
    quoted = plain(" ".join(excerpt.markdown() for excerpt in excerpts))
    on_page = set(terms(f"{hit.site} {hit.title} {hit.section} {hit.text}"))
    missing = [
        weight * question.rarity[term] for term, weight in question.weights.items() if term not in on_page
    ]
    return {
        **hit.signals,
        "quoted_chance": sum(excerpt.chance for excerpt in excerpts),
        "quoted_words": question.coverage(terms(f"{hit.title} {plain(excerpts[0].markdown())}")),
        "rarest_missing": max(missing, default=0) / max(question.rarity.values(), default=1),
        "lacks_kind_of_fact": float(bool(question.asks) and not cues.match(question.asks, cues.held(quoted))),
        "lacks_number": float(
            any(term.isdigit() and len(term) > 2 and term not in on_page for term in question.rarity)
        ),
        "has_unknown_word": float(question.unknown > 0),
        "has_fact": float(bool(cues.match(question.asks, cues.held(quoted)))),
    }
