"""Gathers the chunks that might answer, and what is known about each."""

import logging
import math
import statistics
from dataclasses import dataclass
from itertools import chain
from typing import Any

from corpus import embedders
from corpus.chunking import PATH_SEPARATOR
from corpus.language import facts
from corpus.language.periods import heading_periods
from corpus.localmodels import ModelUnavailableError
from corpus.scope import periods_of

from . import database, keywords, standing, vectors
from .database import Found, Setting
from .index import Snapshot
from .query import Query

logger = logging.getLogger(__name__)

BY_VECTOR = 40
BY_KEYWORD = 30
# Of each kind, from the office that probably owns the subject.
FROM_THE_OWNER = 15
WITHIN_A_PAGE = 8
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
    gist: str = ""
    """Empty until its text has been read."""


class Gathering:
    def __init__(self, query: Query, index: Snapshot, setting: Setting) -> None:
        self.query, self.index, self.setting = query, index, setting
        self._signals: dict[Found, dict[str, float]] = {}
        self._of_page: dict[int, dict[str, float]] = {}
        self._similar: vectors.Similarities | None = None
        self._add(self._first_found())

    @property
    def mode(self) -> str:
        return "hybrid" if self._similar else "keyword"

    def look_within(self, documents: list[int]) -> None:
        best = (keywords.best_within(self.index, self.query.weights, WITHIN_A_PAGE, at) for at in documents)
        if ids := set(chain.from_iterable(best)) - {row.chunk for row in self._signals}:
            self._add(database.chunks(ids))

    def candidates(self) -> list[Candidate]:
        best_bm25 = max((signals["bm25"] for signals in self._signals.values()), default=0) or 1
        meaning = (
            _standardised({row: self._similar.of(row.text_hash) for row in self._signals})
            if self._similar
            else {}
        )
        return [
            Candidate(
                row.document,
                row.position,
                signals | {"bm25": signals["bm25"] / best_bm25, "meaning": meaning.get(row, 0)},
            )
            for row, signals in self._signals.items()
        ]

    def _first_found(self) -> list[Found]:
        query, setting = self.query, self.setting
        owners = sorted(office for office, chance in query.owners.items() if chance >= standing.LIKELY_OWNER)
        folders = tuple(folder for office in owners for folder in setting.speakers.folders_of(office))
        ids = keywords.best_chunks(self.index, query.weights, BY_KEYWORD)
        ids += keywords.best_chunks(self.index, query.weights, FROM_THE_OWNER, folders) if folders else []
        # The official wording must not crowd out what only the student said.
        ids += keywords.best_chunks(self.index, query.shares, FROM_THE_OWNER) if query.focus.closeness else []
        matches = database.chunks(set(ids))
        if setting.space is None or not query.text:
            return matches
        try:
            similar = _similarities(query, setting)
        except ModelUnavailableError as error:
            # Its message may repeat the question.
            cause = error.__cause__ or error
            status = getattr(cause, "status_code", "") or getattr(cause, "code", "")
            logger.warning("%s could not embed a query: %s %s", setting.model, type(cause).__name__, status)
            return matches
        if sum(similar.of(row.text_hash) is not None for row in matches) < EMBEDDED_SHARE * len(matches):
            return matches
        self._similar = similar
        owned = database.hashes_below(folders, (setting.epoch, setting.revision)) if folders else []
        return [*_nearest(similar), *database.chunks_with(similar.nearest(FROM_THE_OWNER, owned)), *matches]

    def _add(self, found: list[Found]) -> None:
        if not found:
            return
        query, index = self.query, self.index
        pages = {row.document: row for row in found if row.document not in self._of_page}
        by_page = keywords.page_scores(index, query, pages) if pages else {}
        for document, row in pages.items():
            self._of_page[document] = standing.of_page(row, query, index, self.setting)
            self._of_page[document] |= {"page_bm25": by_page.get(document, 0.0)}
        by_chunk = keywords.chunk_scores(index, query, {row.chunk for row in found})
        for row in dict.fromkeys(found):
            if scores := by_chunk.get(row.chunk):
                self._signals[row] = self._of_chunk(row, scores)

    def _of_chunk(self, row: Found, scores: dict[str, Any]) -> dict[str, float]:
        query, of_page = self.query, self._of_page[row.document]
        headings = [row.title, *row.section.split(PATH_SEPARATOR)]
        dated = periods_of(headings)
        age = standing.age(dated or heading_periods(str(scores["year"])), query)
        return {
            "bm25": scores["bm25"],
            "coverage": scores["coverage"],
            "clues": scores["clues"],
            "kind_of_fact": facts.match(query.asks, scores["holds"]),
            # A web page leads with what matters. A handbook does not.
            "position": math.log1p(min(row.position, 4 if row.paged else 30)),
            "length": math.log(min(max(row.length, 200), 1000)),
            "age": age if dated else YEAR_IN_TEXT * age,
            **of_page,
            **standing.of_headings(row.key, self.setting.speakers.on(row.key), headings, query),
            "news": float(of_page.get("editor", 0) <= 0 and bool(scores["article"] or of_page.get("news"))),
        }


def _similarities(query: Query, setting: Setting) -> vectors.Similarities:
    embedder, focus = embedders.embedder_for(setting.provider, setting.model), query.focus
    vector = embedder.query(query.expanded)
    if focus.closeness:
        vector = vector + 1.5 * focus.closeness * embedder.query(focus.question_and_answer)
    return vectors.current(setting).compared_with(vector)


def _nearest(similar: vectors.Similarities) -> list[Found]:
    """Removed text keeps its vectors for a while, so look further until enough are live."""
    count = BY_VECTOR
    while len(found := database.chunks_with(similar.nearest(count))) < BY_VECTOR:
        if count >= len(similar.values):
            break
        count *= 2
    return found[:BY_VECTOR]


def _standardised(similarities: dict[Found, float | None]) -> dict[Found, float]:
    """Each model has its own range of similarities, so they are measured against one another."""
    known = [value for value in similarities.values() if value is not None] or [0.0]
    mean = statistics.fmean(known)
    spread = math.sqrt(statistics.fmean((value - mean) ** 2 for value in known))
    spread += 0.01 + 0.2 / len(known)  # a handful of candidates must not make small differences look large
    # A chunk that is still waiting for its vector is taken to be as near as the others.
    return {row: 0.0 if value is None else (value - mean) / spread for row, value in similarities.items()}
