"""Search over the live documents: read the query, gather, blend, rerank, widen."""

import logging
from contextlib import suppress
from dataclasses import replace

from django.db import connection

from corpus import embedders, localmodels
from corpus.localmodels import ModelUnavailableError
from corpus.passages import passage_text

from . import candidates, database, index, query, ranking, widening
from .candidates import Candidate
from .database import Setting
from .focus import Focus
from .gists import gist
from .hits import Confidence, Hit, Results
from .query import Query

__all__ = ["Confidence", "Focus", "Hit", "Results", "read_on", "search", "warm_up"]

logger = logging.getLogger(__name__)

RERANK_TOKENS = 144
NO_FOCUS = Focus()


def search(
    text: str, limit: int = 8, focus: Focus = NO_FOCUS, *, rerank: bool = True, local_only: bool = False
) -> Results:
    """With `local_only`, a paid embedder is not called, and keywords find the candidates."""
    setting = database.setting()
    if local_only and setting.provider in embedders.PAID:
        setting = setting._replace(space=None)
    asked, mode, ranked = first_stage(text, focus, setting)
    if rerank and ranked:
        with suppress(ModelUnavailableError):
            ranked = second_stage(asked, ranked)
            mode += "+rerank"
    return Results(mode, hits_for(asked, ranked, limit, setting), asked)


def first_stage(text: str, focus: Focus, setting: Setting) -> tuple[Query, str, list[Candidate]]:
    def using(snapshot: index.Snapshot) -> tuple[Query, str, list[Candidate]]:
        asked = query.read(text, focus, snapshot, setting)
        gathering = candidates.Gathering(asked, snapshot, setting)
        # The right page is easier to find than the right part of it.
        gathering.look_within(ranking.best_pages(ranking.blend(gathering.candidates())))
        return asked, gathering.mode, ranking.blend(gathering.candidates())

    try:
        return using(index.snapshot(setting.epoch, setting.revision))
    except BaseException as error:  # tantivy meets a damaged file with a ValueError or a panic
        if not (isinstance(error, ValueError) or type(error).__name__ == "PanicException"):
            raise
        return using(index.catch_up(verify=True))


def second_stage(asked: Query, ranked: list[Candidate]) -> list[Candidate]:
    chosen = ranking.worth_reranking(ranked)
    rows = database.rows([(candidate.document, candidate.position) for candidate in chosen])
    pairs = [
        (candidate, row)
        for candidate in chosen
        if (row := rows.get((candidate.document, candidate.position)))
    ]
    texts = [passage_text(row.url, row.site, row.title, row.section, row.text) for _, row in pairs]
    gists = [gist(text, asked) for text in texts]
    for (candidate, _), found in zip(pairs, gists, strict=True):
        candidate.signals["best_line"] = found.best_line
    logits = localmodels.relevance(asked.question, [found.text for found in gists], RERANK_TOKENS)
    return ranking.rescore(ranked, [candidate for candidate, _ in pairs], logits) if pairs else []


def hits_for(asked: Query, ranked: list[Candidate], limit: int, setting: Setting) -> list[Hit]:
    chosen = ranking.varied(ranked, limit)
    rows = database.rows({place for c in chosen for place in widening.surroundings(c.document, c.position)})
    hits, score = [], 1.0
    for candidate, signals in zip(chosen, ranking.evidence(chosen, ranked, asked), strict=True):
        if row := rows.get((candidate.document, candidate.position)):
            score = min(score, ranking.chance(signals, ranking.WEIGHTS["chance"]))
            hits.append(
                replace(widening.widened(row, rows, setting.speakers), score=round(score, 4), signals=signals)
            )
    return hits


def read_on(document_id: int, position: int, chars: int = 4000) -> list[Hit]:
    """The passages of a live document from a position onwards, about this many characters of them."""
    rows = database.rows([(document_id, position + step) for step in range(chars // 200 + 1)])
    hits: list[Hit] = []
    speakers = database.setting().speakers
    for _, row in sorted(rows.items()):
        if sum(len(hit.text) for hit in hits) < chars:
            hits.append(widening.hit_from(row, row.text, speakers))
    return hits


def warm_up() -> None:
    """Load the index and the models before the first student asks."""
    try:
        search("When does the library open?")
    except Exception:
        logger.exception("Search could not be warmed up")
    finally:
        connection.close()
