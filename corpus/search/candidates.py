"""Gathers the chunks that might answer, and what is known about each."""

import math
import re
import statistics
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from corpus import embedders
from corpus.addresses import is_under, page_key
from corpus.language import facts
from corpus.localmodels import ModelUnavailableError
from corpus.models import Origin

from . import cues, database, keywords, vectors
from .database import Found, Setting
from .index import Snapshot
from .question import Question

BY_VECTOR = 40
BY_KEYWORD = 30
# With fewer of the keyword matches embedded, the nearest vectors are only the nearest so far.
EMBEDDED_SHARE = 0.5
ARCHIVE_WORDS = re.compile(
    r"news|archiv|magazine|mag\b|blog|stories|minutes|agenda|senate|gallery|exhibit|spotlight|\b(press|past|old)\b"
)
# What a document with no address is given, so that it neither gains nor loses by it.
TYPICAL_PAGE = {"links_in": math.log1p(15), "depth": 2.0, "archive": 0.0}


@dataclass
class Candidate:
    document: int
    position: int
    signals: dict[str, float]
    score: float = 0.0


def gather(question: Question, index: Snapshot, setting: Setting) -> tuple[str, list[Candidate]]:
    """The mode, `hybrid` or `keyword`, and the candidates."""
    mode, found = _find(question, keywords.best_chunks(index, question.weights, BY_KEYWORD), setting)
    if not found:
        return mode, []
    by_chunk = keywords.chunk_scores(index, question, [row.chunk for row in found])
    by_page = keywords.page_scores(index, question, {row.document for row in found})
    standing = {
        row.document: _standing(row, index, setting)
        | {"for_others": float(bool(cues.written_for(row.key) & ~question.audiences))}
        for row in {r.document: r for r in found}.values()
    }
    meaning = _standardised(found) if mode == "hybrid" else {}
    best_bm25 = max((scores["bm25"] for scores in by_chunk.values()), default=0) or 1

    candidates = []
    for row in found:
        if scores := by_chunk.get(row.chunk):
            signals = {
                "bm25": scores["bm25"] / best_bm25,
                "coverage": scores["coverage"],
                "page_bm25": by_page.get(row.document, 0.0),
                "kind_of_fact": facts.match(question.asks, scores["holds"]),
                # A web page leads with what matters. A handbook does not.
                "position": math.log1p(min(row.position, 4 if row.paged else 30)),
                "length": math.log(min(max(row.length, 200), 1000)),
                "years_old": 0 if question.names_a_year else cues.years_old(scores["year"]),
                **standing[row.document],
            }
            if meaning:
                signals["meaning"] = meaning[row.chunk]
            candidates.append(Candidate(row.document, row.position, signals))
    return mode, candidates


def _find(question: Question, matches: list[int], setting: Setting) -> tuple[str, list[Found]]:
    if setting.space is not None and question.text:
        with suppress(ModelUnavailableError):
            vector = embedders.embedder_for(setting.provider, setting.model).query(question.expanded)
            similar = vectors.current(setting).compared_with(vector)
            found = list({row.chunk: row for row in _nearest(similar) + database.chunks(matches)}.values())
            found = [row._replace(similarity=similar.of(row.text_hash)) for row in found]
            if sum(row.similarity is None for row in found) <= BY_KEYWORD * (1 - EMBEDDED_SHARE):
                return "hybrid", found
    return "keyword", database.chunks(matches)


def _nearest(similar: vectors.Similarities) -> list[Found]:
    """Removed text keeps its vectors for a while, so look further until enough are live."""
    count = BY_VECTOR
    while len(found := database.chunks_with(similar.nearest(count))) < BY_VECTOR and count < len(
        similar.values
    ):
        count *= 2
    return found[:BY_VECTOR]


def _standardised(found: list[Found]) -> dict[int, float]:
    """Each model has its own range of similarities, so they are measured against one another."""
    known = [row.similarity for row in found if row.similarity is not None] or [0.0]
    mean = statistics.fmean(known)
    spread = math.sqrt(statistics.fmean((value - mean) ** 2 for value in known))
    spread += 0.01 + 0.2 / len(known)  # a handful of candidates must not make small differences look large
    # A chunk that is still waiting for its vector gets the benefit of the doubt.
    return {row.chunk: 1.0 if row.similarity is None else (row.similarity - mean) / spread for row in found}


def _standing(row: Found, index: Snapshot, setting: Setting) -> dict[str, float]:
    if row.key.startswith("file:") or row.origin in (Origin.STARTER, Origin.CAMPUS):
        return TYPICAL_PAGE
    rules = {
        page_key(prefix): effect for prefix, effect in setting.rules if is_under(row.key, page_key(prefix))
    }
    effect = rules[max(rules, key=len)] if rules else None
    return {
        "links_in": TYPICAL_PAGE["links_in"]
        if row.origin == Origin.UPLOAD
        else math.log1p(keywords.links_to(index, row.key)),
        "depth": min(row.key.count("/"), 6),
        "archive": float(not effect and _looks_archival(row.key)),
        "editor": {"prefer": 1, "archive": -1, None: 0}[effect],
    }


@lru_cache(maxsize=20_000)
def _looks_archival(key: str) -> bool:
    return bool(ARCHIVE_WORDS.search(key))
