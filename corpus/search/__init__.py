"""Search over the live documents: read the query, gather, blend, read, rerank, widen."""

import logging
from contextlib import suppress
from dataclasses import replace

from django.db import connection

from corpus import embedders, localmodels
from corpus.localmodels import ModelUnavailableError
from corpus.passages import passage_text

from . import candidates, database, index, interpreting, query, ranking, widening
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
    if rerank and (ranked := read_closely(asked, ranked, setting)):
        with suppress(ModelUnavailableError):
            ranked = reranked(asked, ranked)
            mode += "+rerank"
    return Results(mode, hits_for(asked, ranked, limit, setting), asked)


def first_stage(text: str, focus: Focus, setting: Setting) -> tuple[Query, str, list[Candidate]]:
    def using(snapshot: index.Snapshot) -> tuple[Query, str, list[Candidate]]:
        asked = interpreting.read(text, focus, snapshot, setting)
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


def read_closely(asked: Query, ranked: list[Candidate], setting: Setting) -> list[Candidate]:
    """The index knows which words a chunk has. Its text shows which stand together."""
    chosen = {(c.document, c.position): c for c in ranking.leading(ranked, ranking.READ)}
    for place, row in database.rows(list(chosen)).items():
        text = passage_text(row.url, row.site, row.title, row.section, row.text)
        chosen[place].gist, signals = gist(text, setting.speakers.on(row.key).name, asked)
        chosen[place].signals |= signals
    return ranking.rescore(ranked, "read")


def reranked(asked: Query, ranked: list[Candidate]) -> list[Candidate]:
    shortlist = ranking.DESCRIBED if asked.focus.closeness >= query.MEANS_FROM else ranking.UNDESCRIBED
    chosen = ranking.leading([candidate for candidate in ranked if candidate.gist], shortlist)
    logits = localmodels.relevance(asked.question, [candidate.gist for candidate in chosen], RERANK_TOKENS)
    for candidate, logit in zip(chosen, logits, strict=True):
        candidate.signals |= {"cross_encoder": logit, "cross_encoder_alone": (1 - asked.needs.weight) * logit}
    return ranking.rescore(ranked, "rerank")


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
