"""Answers with no language model: the few sentences or table rows that answer."""

from collections.abc import Sequence
from dataclasses import dataclass

from corpus.search import Hit, Results

__all__ = ["Quotation", "Quote", "quote_answer", "standalone_query"]


@dataclass(frozen=True)
class Quote:
    hit: Hit
    markdown: str


@dataclass(frozen=True)
class Quotation:
    status: str
    """`answered`, `unsure` or `no_answer`."""
    confidence: float
    quotes: list[Quote]
    """At most three, the best first; none for `no_answer`."""


def standalone_query(question: str, earlier: Sequence[str]) -> str:
    """What to search for, given the student's earlier messages, oldest first."""
    return " ".join([*earlier[-1:], question]) if len(question.split()) < 8 else question


def quote_answer(question: str, results: Results) -> Quotation:
    if not results.hits or results.hits[0].score < 0.1:
        return Quotation("no_answer", 0.0, [])
    best = results.hits[0]
    return Quotation("answered" if best.score > 0.5 else "unsure", best.score, [Quote(best, best.markdown)])
