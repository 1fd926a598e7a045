"""Search over the live documents: read the query, gather, blend, rerank, widen."""

import logging
from contextlib import suppress
from dataclasses import replace

from django.db import connection

from corpus import embedders, localmodels
from corpus.localmodels import ModelUnavailableError
from corpus.passages import passage_text

from . import candidates, database, index, question, ranking, widening
from .candidates import Candidate
from .hits import Confidence, Hit, Results
from .question import Question

__all__ = ["Confidence", "Hit", "Results", "read_on", "search", "warm_up"]

logger = logging.getLogger(__name__)

RERANK_TOKENS = 200


def search(query: str, limit: int = 8, *, rerank: bool = True, local_only: bool = False) -> Results:
    """With `local_only`, a paid embedder is not called, and keywords find the candidates."""
    asked, mode, ranked = first_stage(query, local_only=local_only)
    if rerank and ranked:
        with suppress(ModelUnavailableError):
            ranked = second_stage(asked, ranked)
            mode += "+rerank"
    return Results(mode, hits_for(asked, ranked, limit), asked)


def first_stage(query: str, *, local_only: bool = False) -> tuple[Question, str, list[Candidate]]:
    setting = database.setting()
    if local_only and setting.provider in embedders.PAID:
        setting = setting._replace(space=None)

    def using(snapshot: index.Snapshot) -> tuple[Question, str, list[Candidate]]:
        asked = question.read(query, snapshot, setting)
        mode, found = candidates.gather(asked, snapshot, setting)
        return asked, mode, ranking.blend(found, mode)

    try:
        return using(index.snapshot(setting.epoch, setting.revision))
    except BaseException as error:  # tantivy meets a damaged file with a ValueError or a panic
        if not (isinstance(error, ValueError) or type(error).__name__ == "PanicException"):
            raise
        return using(index.catch_up(verify=True))


def second_stage(asked: Question, ranked: list[Candidate]) -> list[Candidate]:
    chosen = ranking.worth_reranking(ranked)
    rows = database.rows([(candidate.document, candidate.position) for candidate in chosen])
    pairs = [
        (candidate, row)
        for candidate in chosen
        if (row := rows.get((candidate.document, candidate.position)))
    ]
    texts = [passage_text(row.url, row.site, row.title, row.section, row.text) for _, row in pairs]
    for (candidate, _), text in zip(pairs, texts, strict=True):
        candidate.signals["narrowness"] = ranking.narrowness(asked, text)
    logits = localmodels.relevance(asked.text, texts, RERANK_TOKENS)
    return ranking.rescore(ranked, [candidate for candidate, _ in pairs], logits) if pairs else []


def hits_for(asked: Question, ranked: list[Candidate], limit: int) -> list[Hit]:
    chosen = ranking.varied(ranked, limit)
    rows = database.rows({place for c in chosen for place in widening.surroundings(c.document, c.position)})
    hits, score = [], 1.0
    for candidate, signals in zip(chosen, ranking.evidence(chosen, ranked, asked), strict=True):
        if row := rows.get((candidate.document, candidate.position)):
            weights = ranking.WEIGHTS["chance_reranked" if "cross_encoder" in signals else "chance"]
            score = min(score, ranking.chance(signals, weights))
            hits.append(replace(widening.widened(row, rows), score=round(score, 4), signals=signals))
    return hits


def read_on(document_id: int, position: int, chars: int = 4000) -> list[Hit]:
    """The passages of a live document from a position onwards, about this many characters of them."""
    rows = database.rows([(document_id, position + step) for step in range(chars // 200 + 1)])
    hits: list[Hit] = []
    for _, row in sorted(rows.items()):
        if sum(len(hit.text) for hit in hits) < chars:
            hits.append(widening.hit_from(row, row.text))
    return hits


def warm_up() -> None:
    """Load the index and the models before the first student asks."""
    try:
        search("When does the library open?")
    except Exception:
        logger.exception("Search could not be warmed up")
    finally:
        connection.close()
