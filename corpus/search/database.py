"""The queries of a search, in plain SQL: the ORM takes longer to build them than they take to run."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

import numpy as np

from corpus.models import Revision
from corpus.models.vectors import as_literal

from .prepared import array, fetch


class Setting(NamedTuple):
    epoch: UUID
    revision: int
    space: int | None
    provider: str
    model: str
    synonyms: list[tuple[str, str]]
    rules: list[tuple[str, str]]
    main_host: str | None


class Found(NamedTuple):
    chunk: int
    document: int
    position: int
    length: int
    paged: bool
    key: str
    origin: str
    similarity: float | None


class Row(NamedTuple):
    document: int
    position: int
    section: str
    text: str
    overlap: int
    page: int | None
    url: str
    token: UUID
    title: str
    site: str
    origin: str
    checked_at: datetime


def setting() -> Setting:
    found = fetch(
        """SELECT r.epoch, r.number, s.id, s.provider, s.model,
                  ARRAY(SELECT ARRAY[said, means] FROM corpus_synonym),
                  ARRAY(SELECT ARRAY[prefix, effect] FROM corpus_prefixrule WHERE effect <> 'hide'),
                  (SELECT host FROM corpus_repeats ORDER BY pages DESC LIMIT 1)
           FROM corpus_revision r LEFT JOIN corpus_vectorspace s ON s.serving AND s.dimensions > 0"""
    )
    if not found:
        Revision.current()
        return setting()
    return Setting(*found[0])


_FOUND = "c.id, c.document_id, c.position, octet_length(c.text), c.page IS NOT NULL, d.key, d.origin"
# A subquery with a limit is looked up for each chunk, where a join might read every document.
_LIVE = """corpus_chunk c, LATERAL (SELECT * FROM corpus_document WHERE id = c.document_id LIMIT 1) d
           WHERE d.state = 'live'"""


def chunks(ids: Collection[int]) -> list[Found]:
    return list(map(Found._make, fetch(f"SELECT {_FOUND}, NULL FROM {_LIVE} AND c.id = ANY($1)", array(ids))))


def nearest_and(ids: Collection[int], space: int, vector: np.ndarray, limit: int) -> list[Found]:
    """The live chunks nearest the vector, then these ones, each with its similarity if it is embedded."""
    kind = f"halfvec({len(vector)})"
    distance = f"e.vector::{kind} <#> (SELECT vector FROM query)"
    found = fetch(
        f"""WITH query AS MATERIALIZED (SELECT $1::text::{kind} AS vector)
            (SELECT found.*, -near.distance
             FROM (SELECT text_hash, {distance} AS distance FROM corpus_embedding e
                   WHERE space_id = {space:d} ORDER BY 2) near,
             LATERAL (SELECT {_FOUND} FROM {_LIVE} AND c.text_hash = near.text_hash LIMIT 2) found
             ORDER BY near.distance LIMIT {limit:d})
            UNION ALL
            SELECT {_FOUND}, (SELECT -({distance}) FROM corpus_embedding e
                              WHERE e.space_id = {space:d} AND e.text_hash = c.text_hash)
            FROM {_LIVE} AND c.id = ANY($2)""",
        as_literal(vector),
        array(ids),
    )
    return list({row[0]: Found._make(row) for row in found}.values())


def rows(places: Collection[tuple[int, int]]) -> dict[tuple[int, int], Row]:
    """The live chunks at these places, each a document and a position."""
    found = fetch(
        f"""SELECT found.* FROM unnest($1::bigint[], $2::bigint[]) AS wanted (document, position),
            LATERAL (SELECT c.document_id, c.position, c.section, c.text, c.overlap, c.page,
                            d.url, d.token, d.title, d.site, d.origin, d.checked_at FROM {_LIVE}
                     AND c.document_id = wanted.document AND c.position = wanted.position LIMIT 1) found""",
        array(document for document, _ in places),
        array(position for _, position in places),
    )
    return {(row[0], row[1]): Row._make(row) for row in found}
