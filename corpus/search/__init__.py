"""Hybrid search over the live documents."""

import math
from collections import Counter
from contextlib import suppress

from django.db import connection

from corpus import embedders, localmodels
from corpus.localmodels import ModelUnavailableError
from corpus.markup import plain
from corpus.models import Chunk, VectorSpace
from corpus.models.vectors import as_literal
from corpus.passages import passage_text

from . import keywords
from .hits import Confidence, Hit, Results
from .terms import terms, with_spaced_codes

__all__ = ["Confidence", "Hit", "Results", "read_on", "search", "warm_up"]


def search(query: str, limit: int = 8, *, rerank: bool = True) -> Results:
    query, mode = with_spaced_codes(query), "keyword"
    by_keyword = keywords.best_chunks(terms(query), 50)
    scores = Counter({pk: 0.2 * score / max(by_keyword.values()) for pk, score in by_keyword.items()})
    if (space := VectorSpace.objects.filter(serving=True).first()) and space.dimensions:
        with suppress(ModelUnavailableError), connection.cursor() as cursor:
            vector = as_literal(embedders.embedder_for(space.provider, space.model).query(query))
            cursor.execute(
                f"""SELECT c.id, -distance FROM corpus_chunk c JOIN (
                    SELECT text_hash, vector::halfvec({space.dimensions}) <#> %s::halfvec AS distance
                    FROM corpus_embedding WHERE space_id = {space.pk} ORDER BY 2 LIMIT 40) e USING (text_hash)""",
                [vector],
            )
            scores.update({pk: 0.8 * similarity for pk, similarity in cursor.fetchall()})
            mode = "hybrid"
    chunks = sorted(_chunks().filter(pk__in=scores), key=lambda chunk: -scores[chunk.pk])[:16]
    final = [scores[chunk.pk] for chunk in chunks]
    if rerank:
        with suppress(ModelUnavailableError):
            texts = [
                passage_text(c.document.url, c.document.site, c.document.title, c.section, c.text)
                for c in chunks
            ]
            final = [1 / (1 + math.exp(-logit / 3)) for logit in localmodels.relevance(query, texts)]
            mode += "+rerank"
    hits, pages = [], Counter()
    for score, chunk in sorted(zip(final, chunks, strict=True), key=lambda pair: -pair[0]):
        pages[chunk.document_id] += 1
        if pages[chunk.document_id] <= 2:
            hits.append(_hit(chunk, score))
    return Results(mode, hits[:limit], query)


def read_on(document_id: int, position: int, chars: int = 4000) -> list[Hit]:
    """The passages of a live document from a position onwards, about this many characters of them."""
    following = _chunks().filter(document=document_id, position__gte=position).order_by("position")
    return [_hit(chunk, 0) for chunk in following[: chars // 700 + 1]]


def warm_up() -> None:
    search("warm up")
    connection.close()


def _chunks():
    return (
        Chunk.objects.live()
        .select_related("document")
        .defer("document__source", "document__text", "document__links")
    )


def _hit(chunk: Chunk, score: float) -> Hit:
    document = chunk.document
    return Hit(
        document.pk,
        chunk.position,
        document.link_to(chunk.page),
        document.title,
        chunk.section,
        plain(chunk.text),
        chunk.text,
        document.origin,
        document.checked_at,
        chunk.page,
        document.site,
        score,
        Confidence.HIGH if score > 0.7 else Confidence.MEDIUM if score > 0.4 else Confidence.LOW,
        {"score": score},
    )
