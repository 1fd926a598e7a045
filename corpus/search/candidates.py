"""Gathers the chunks that might answer, and what is known about each."""

import logging
import math
import statistics
from dataclasses import dataclass

from corpus import embedders
from corpus.chunking import PATH_SEPARATOR
from corpus.language import facts
from corpus.language.periods import heading_periods
from corpus.localmodels import ModelUnavailableError

from . import database, keywords, standing, vectors
from .database import Found, Setting
from .index import Snapshot
from .query import Query

logger = logging.getLogger(__name__)

BY_VECTOR = 40
BY_KEYWORD = 30
# Of each kind, from the office that probably owns the subject.
FROM_THE_OWNER = 15
LIKELY_OWNER = 0.25
# With fewer of the keyword matches embedded, the nearest vectors are only the nearest so far.
EMBEDDED_SHARE = 0.3
# A year in running text says less about a passage than one in its heading.
YEAR_IN_TEXT = 0.5


@dataclass
class Candidate:
    document: int
    position: int
    signals: dict[str, float]
    score: float = 0.0


def gather(query: Query, index: Snapshot, setting: Setting) -> tuple[str, list[Candidate]]:
    """The mode, `hybrid` or `keyword`, and the candidates."""
    mode, found = _find(query, index, setting)
    if not found:
        return mode, []
    by_chunk = keywords.chunk_scores(index, query, [row.chunk for row in found])
    by_page = keywords.page_scores(index, query, {row.document for row in found})
    pages = {row.document: row for row in found}
    units = {document: setting.speakers.on(row.key) for document, row in pages.items()}
    of_page = {at: standing.of_page(row, units[at], query, index, setting) for at, row in pages.items()}
    meaning = _standardised(found) if mode == "hybrid" else {}
    best_bm25 = max((scores["bm25"] for scores in by_chunk.values()), default=0) or 1

    candidates = []
    for row in found:
        if scores := by_chunk.get(row.chunk):
            headings = [row.title, *row.section.split(PATH_SEPARATOR)]
            dated = standing.innermost_periods(headings)
            age = standing.age(dated or heading_periods(str(scores["year"])), query)
            signals = {
                "bm25": scores["bm25"] / best_bm25,
                "coverage": scores["coverage"],
                "page_bm25": by_page.get(row.document, 0.0),
                "kind_of_fact": facts.match(query.asks, scores["holds"]),
                # A web page leads with what matters. A handbook does not.
                "position": math.log1p(min(row.position, 4 if row.paged else 30)),
                "length": math.log(min(max(row.length, 200), 1000)),
                "age": age if dated else YEAR_IN_TEXT * age,
                **of_page[row.document],
                **standing.of_headings(row.key, units[row.document], headings, query),
            }
            if signals.get("editor", 0) <= 0 and scores["article"]:
                signals["news"] = 1.0
            if meaning:
                signals["meaning"] = meaning[row.chunk]
            candidates.append(Candidate(row.document, row.position, signals))
    return mode, candidates


def _find(query: Query, index: Snapshot, setting: Setting) -> tuple[str, list[Found]]:
    owners = sorted(office for office, chance in query.owners.items() if chance >= LIKELY_OWNER)
    folders = tuple(folder for office in owners for folder in setting.speakers.folders_of(office))
    ids = keywords.best_chunks(index, query.weights, BY_KEYWORD)
    ids += keywords.best_chunks(index, query.weights, FROM_THE_OWNER, folders) if folders else []
    matches = database.chunks(set(ids))
    if setting.space is not None and query.text:
        try:
            similar = _similarities(query, setting)
        except ModelUnavailableError as error:
            # Its message may repeat the question.
            cause = error.__cause__ or error
            status = getattr(cause, "status_code", "") or getattr(cause, "code", "")
            logger.warning("%s could not embed a query: %s %s", setting.model, type(cause).__name__, status)
            return "keyword", matches
        if sum(similar.of(row.text_hash) is not None for row in matches) >= EMBEDDED_SHARE * len(matches):
            owned = database.hashes_below(folders, (setting.epoch, setting.revision)) if folders else []
            near = _nearest(similar) + database.chunks_with(similar.nearest(FROM_THE_OWNER, owned))
            found = {row.chunk: row for row in near + matches}.values()
            return "hybrid", [row._replace(similarity=similar.of(row.text_hash)) for row in found]
    return "keyword", matches


def _similarities(query: Query, setting: Setting) -> vectors.Similarities:
    embedder, focus = embedders.embedder_for(setting.provider, setting.model), query.focus
    vector = embedder.query(query.expanded)
    if focus.closeness:
        vector = vector + 1.5 * focus.closeness * embedder.query(f"{focus.wording} {focus.answer_like}")
    return vectors.current(setting).compared_with(vector)


def _nearest(similar: vectors.Similarities) -> list[Found]:
    """Removed text keeps its vectors for a while, so look further until enough are live."""
    count = BY_VECTOR
    while len(found := database.chunks_with(similar.nearest(count))) < BY_VECTOR:
        if count >= len(similar.values):
            break
        count *= 2
    return found[:BY_VECTOR]


def _standardised(found: list[Found]) -> dict[int, float]:
    """Each model has its own range of similarities, so they are measured against one another."""
    known = [row.similarity for row in found if row.similarity is not None] or [0.0]
    mean = statistics.fmean(known)
    spread = math.sqrt(statistics.fmean((value - mean) ** 2 for value in known))
    spread += 0.01 + 0.2 / len(known)  # a handful of candidates must not make small differences look large
    # A chunk that is still waiting for its vector is taken to be as near as the others.
    return {row.chunk: 0.0 if row.similarity is None else (row.similarity - mean) / spread for row in found}
