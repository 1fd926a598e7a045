"""Gathers the chunks that might answer, and what is known about each."""

import logging
import math
import statistics
from dataclasses import dataclass
from itertools import chain

from corpus import embedders
from corpus.chunking import PATH_SEPARATOR
from corpus.language import facts
from corpus.language.periods import heading_periods
from corpus.localmodels import ModelUnavailableError
from corpus.scope import periods_of

from . import database, standing, vectors
from .database import Found, Setting
from .index import Snapshot
from .keywords import Keywords, Scores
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
        self._keywords, self._headings = Keywords(index, query), standing.Headings(query)
        self._signals: dict[Found, dict[str, float]] = {}
        self._of_page: dict[int, dict[str, float]] = {}
        self._similar: vectors.Similarities | None = None
        self._add(self._first_found())

    @property
    def mode(self) -> str:
        return "hybrid" if self._similar else "keyword"

    def look_within(self, documents: list[int]) -> None:
        best = (self._keywords.best_within(document, WITHIN_A_PAGE) for document in documents)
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
        ids = set(self._keywords.best(BY_KEYWORD))
        ids.update(self._keywords.best_below(folders, FROM_THE_OWNER) if folders else ())
        # The official wording must not crowd out what only the student said.
        ids.update(self._keywords.best_as_said(FROM_THE_OWNER) if query.focus.closeness else ())
        if not (similar := _similarities(query, setting)):
            return database.chunks(ids)
        owned = database.hashes_below(folders, (setting.epoch, setting.revision)) if folders else []
        found = _with_the_nearest(ids, similar.nearest(FROM_THE_OWNER, owned), similar)
        matches = [row for row in found if row.chunk in ids]
        if sum(similar.of(row.text_hash) is not None for row in matches) < EMBEDDED_SHARE * len(matches):
            return matches
        self._similar = similar
        return found

    def _add(self, found: list[Found]) -> None:
        if not found:
            return
        pages = {row.document: row for row in found if row.document not in self._of_page}
        by_page = self._keywords.of_pages(pages) if pages else {}
        for document, row in pages.items():
            self._of_page[document] = standing.of_page(row, self.query, self.index, self.setting)
            self._of_page[document]["page_bm25"] = by_page.get(document, 0.0)
        by_chunk = self._keywords.of_chunks([row.chunk for row in found])
        for row in found:
            if scores := by_chunk.get(row.chunk):
                self._signals[row] = self._of_chunk(row, scores)

    def _of_chunk(self, row: Found, scores: Scores) -> dict[str, float]:
        query, of_page = self.query, self._of_page[row.document]
        headings = [row.title, *row.section.split(PATH_SEPARATOR)]
        dated = periods_of(headings)
        age = standing.age(dated or heading_periods(str(scores.year)), query)
        return {
            "bm25": scores.bm25,
            "coverage": scores.coverage,
            "clues": scores.clues,
            "kind_of_fact": facts.match(query.asks, scores.holds),
            # A web page leads with what matters. A handbook does not.
            "position": math.log1p(min(row.position, 4 if row.paged else 30)),
            "length": math.log(min(max(row.length, 200), 1000)),
            "age": age if dated else YEAR_IN_TEXT * age,
            **of_page,
            **self._headings.signals(row.key, self.setting.speakers.on(row.key), headings),
            "news": float(of_page.get("editor", 0) <= 0 and bool(scores.article or of_page.get("news"))),
        }


def _similarities(query: Query, setting: Setting) -> vectors.Similarities | None:
    if setting.space is None or not query.text:
        return None
    try:
        embedder, focus = embedders.embedder_for(setting.provider, setting.model), query.focus
        vector = embedder.query(query.expanded)
        if focus.closeness:
            vector = vector + 1.5 * focus.closeness * embedder.query(focus.question_and_answer)
    except ModelUnavailableError as error:
        # Its message may repeat the question.
        cause = error.__cause__ or error
        status = getattr(cause, "status_code", "") or getattr(cause, "code", "")
        logger.warning("%s could not embed a query: %s %s", setting.model, type(cause).__name__, status)
        return None
    return vectors.current(setting).compared_with(vector)


def _with_the_nearest(ids: set[int], hashes: list[str], similar: vectors.Similarities) -> list[Found]:
    """Removed text keeps its vectors for a while, so look further until enough are live."""
    count = BY_VECTOR
    while True:
        nearest = similar.nearest(count)
        found = database.chunks(ids, {*hashes, *nearest})
        live = {row.text_hash for row in found}
        if 2 * len(live.intersection(nearest)) >= BY_VECTOR or count >= len(similar.values):
            passed_over = set([near for near in nearest if near in live][BY_VECTOR:]).difference(hashes)
            return [row for row in found if row.chunk in ids or row.text_hash not in passed_over]
        count *= 4


def _standardised(similarities: dict[Found, float | None]) -> dict[Found, float]:
    """Each model has its own range of similarities, so they are measured against one another."""
    known = [value for value in similarities.values() if value is not None] or [0.0]
    mean = statistics.fmean(known)
    spread = math.sqrt(statistics.fmean((value - mean) ** 2 for value in known))
    spread += 0.01 + 0.2 / len(known)  # a handful of candidates must not make small differences look large
    # A chunk that is still waiting for its vector is taken to be as near as the others.
    return {row: 0.0 if value is None else (value - mean) / spread for row, value in similarities.items()}
