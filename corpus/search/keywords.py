"""BM25 (k1 1.2, b 0.75) over chunks and over whole pages."""

from collections.abc import Collection
from typing import Any

from tantivy import Occur, Query, Schema, Searcher

from .index import CHUNKS, PAGES, Snapshot
from .query import Query as Asked
from .query import inverse_frequency

CUES = ("holds", "year", "article")


def best_chunks(
    index: Snapshot, weights: dict[str, float], limit: int, folders: Collection[str] = ()
) -> list[int]:
    """Anywhere, or below these addresses."""
    query = _bm25(CHUNKS, weights)
    if folders:
        below = Query.const_score_query(Query.term_set_query(CHUNKS, "folders", list(folders)), 0)
        query = Query.boolean_query([(Occur.Must, below), (Occur.Must, query)])
    return list(_run(index.chunks, query, limit))


def best_within(index: Snapshot, weights: dict[str, float], limit: int, document: int) -> list[int]:
    page = Query.const_score_query(Query.term_query(CHUNKS, "document", document, "basic"), 0)
    return list(_run(index.chunks, _within(page, _bm25(CHUNKS, weights)), limit))


def chunk_scores(index: Snapshot, question: Asked, ids: Collection[int]) -> dict[int, dict[str, Any]]:
    """For each of these chunks that is indexed: its BM25, its share of the question, and its stored cues."""
    only = _only(CHUNKS, ids)
    shares = [
        (
            Occur.Should,
            Query.const_score_query(Query.term_query(CHUNKS, "text", term), share),
        )
        for term, share in question.shares.items()
    ]
    coverage = _run(index.chunks, Query.boolean_query([(Occur.Must, only), *shares]), len(ids))
    held = [(Occur.Should, Query.const_score_query(_all_of(clue), 1)) for clue in question.clues]
    clues = _run(index.chunks, Query.boolean_query([(Occur.Must, only), *held]), len(ids))
    hits = index.chunks.search(_within(only, _bm25(CHUNKS, question.weights)), len(ids), count=False).hits
    addresses = [address for _, address in hits]
    columns: list[Any] = [index.chunks.fast_field_values(name, addresses) for name in ("id", *CUES)]
    total = question.total
    return {
        pk: {
            "bm25": score / total,
            "coverage": coverage[pk],
            "clues": question.clue_share(clues[pk]),
            **dict(zip(CUES, cues, strict=True)),
        }
        for (score, _), pk, *cues in zip(hits, *columns, strict=True)
    }


def page_scores(index: Snapshot, question: Asked, ids: Collection[int]) -> dict[int, float]:
    pages = index.pages
    rarity = {
        term: inverse_frequency(pages.doc_freq("text", term), pages.num_docs) for term in question.weights
    }
    total = sum(weight * rarity[term] for term, weight in question.weights.items()) or 1
    scores = _run(pages, _within(_only(PAGES, ids), _bm25(PAGES, question.weights)), len(ids))
    return {pk: score / total for pk, score in scores.items()}


def links_to(index: Snapshot, key: str) -> int:
    return index.pages.doc_freq("links", key)


def _bm25(schema: Schema, weights: dict[str, float]) -> Query:
    terms = ((Query.term_query(schema, "text", term, "freq"), weight) for term, weight in weights.items())
    return Query.boolean_query([(Occur.Should, Query.boost_query(term, weight)) for term, weight in terms])


def _all_of(terms: Collection[str]) -> Query:
    return Query.boolean_query(
        [(Occur.Must, Query.term_query(CHUNKS, "text", term, "basic")) for term in terms]
    )


def _only(schema: Schema, ids: Collection[int]) -> Query:
    """For so few ids, this is quicker than a term set query."""
    each = [(Occur.Should, Query.term_query(schema, "id", pk, "basic")) for pk in ids]
    return Query.const_score_query(Query.boolean_query(each), 0)


def _within(only: Query, scored: Query) -> Query:
    return Query.boolean_query([(Occur.Must, only), (Occur.Should, scored)])


def _run(searcher: Searcher, query: Query, limit: int) -> dict[int, float]:
    hits = searcher.search(query, limit, count=False).hits
    ids: list[Any] = searcher.fast_field_values("id", [address for _, address in hits])
    return {pk: score for pk, (score, _) in zip(ids, hits, strict=True)}
