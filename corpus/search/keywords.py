"""BM25 (k1 1.2, b 0.75) over chunks and over whole pages."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from tantivy import Occur, Query, Schema, Searcher

from .index import CHUNKS, PAGES, Snapshot
from .query import Query as Asked
from .query import inverse_frequency

# One score counts both the clues and the share of the question, which is at most 1.
A_CLUE = 2


class Scores(NamedTuple):
    bm25: float
    coverage: float
    clues: float
    holds: int
    year: int
    article: int


class Keywords:
    """One query, put to the index in several ways."""

    def __init__(self, index: Snapshot, asked: Asked) -> None:
        self.index, self.asked = index, asked
        self._in_chunks, self._in_pages = _bm25(CHUNKS, asked.weights), _bm25(PAGES, asked.weights)
        counted = [([term], share) for term, share in asked.shares.items()]
        counted += [(list(clue), A_CLUE) for clue in asked.clues]
        self._counted = _any_of([Query.const_score_query(_all_of(terms), worth) for terms, worth in counted])
        self._page_total = sum(
            weight * inverse_frequency(index.pages.doc_freq("text", term), index.pages.num_docs)
            for term, weight in asked.weights.items()
        )

    def best(self, limit: int) -> list[int]:
        return list(_run(self.index.chunks, self._in_chunks, limit))

    def best_as_said(self, limit: int) -> list[int]:
        """By the words of the question alone."""
        return list(_run(self.index.chunks, _bm25(CHUNKS, self.asked.shares), limit))

    def best_below(self, folders: Collection[str], limit: int) -> list[int]:
        below = Query.const_score_query(Query.term_set_query(CHUNKS, "folders", list(folders)), 0)
        query = Query.boolean_query([(Occur.Must, below), (Occur.Must, self._in_chunks)])
        return list(_run(self.index.chunks, query, limit))

    def best_within(self, document: int, limit: int) -> list[int]:
        page = Query.const_score_query(Query.term_query(CHUNKS, "document", document, "basic"), 0)
        return list(_run(self.index.chunks, _within(page, self._in_chunks), limit))

    def of_chunks(self, ids: Collection[int]) -> dict[int, Scores]:
        """For each that is indexed."""
        chunks, asked, only = self.index.chunks, self.asked, _only(CHUNKS, ids)
        counts = _run(chunks, _within(only, self._counted), len(ids))
        hits = chunks.search(_within(only, self._in_chunks), len(ids), count=False).hits
        addresses = [address for _, address in hits]
        columns: list[Any] = [
            chunks.fast_field_values(f, addresses) for f in ("id", "holds", "year", "article")
        ]
        return {
            pk: Scores(
                score / asked.total, counts[pk] % A_CLUE, asked.clue_share(counts[pk] // A_CLUE), *cues
            )
            for (score, _), pk, *cues in zip(hits, *columns, strict=True)
        }

    def of_pages(self, ids: Collection[int]) -> dict[int, float]:
        scores = _run(self.index.pages, _within(_only(PAGES, ids), self._in_pages), len(ids))
        return {pk: score / (self._page_total or 1) for pk, score in scores.items()}


def links_to(index: Snapshot, key: str) -> int:
    return index.pages.doc_freq("links", key)


def _bm25(schema: Schema, weights: Mapping[str, float]) -> Query:
    terms = ((Query.term_query(schema, "text", term, "freq"), weight) for term, weight in weights.items())
    return _any_of([Query.boost_query(term, weight) for term, weight in terms])


def _any_of(queries: list[Query]) -> Query:
    return Query.boolean_query([(Occur.Should, query) for query in queries])


def _all_of(terms: Collection[str]) -> Query:
    return Query.boolean_query(
        [(Occur.Must, Query.term_query(CHUNKS, "text", term, "basic")) for term in terms]
    )


def _only(schema: Schema, ids: Collection[int]) -> Query:
    """For so few ids, this is quicker than a term set query."""
    return Query.const_score_query(_any_of([Query.term_query(schema, "id", pk, "basic") for pk in ids]), 0)


def _within(only: Query, scored: Query) -> Query:
    return Query.boolean_query([(Occur.Must, only), (Occur.Should, scored)])


def _run(searcher: Searcher, query: Query, limit: int) -> dict[int, float]:
    hits = searcher.search(query, limit, count=False).hits
    ids: list[Any] = searcher.fast_field_values("id", [address for _, address in hits])
    return {pk: score for pk, (score, _) in zip(ids, hits, strict=True)}
