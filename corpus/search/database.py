"""The queries of a search, in plain SQL: the ORM takes longer to build them than they take to run."""

from collections.abc import Collection
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple
from uuid import UUID

from corpus.models import Chunk, Revision
from corpus.scope import Speakers, documents_below, speakers
from corpus.sql import array, fetch


class Setting(NamedTuple):
    epoch: UUID
    revision: int
    space: int | None
    provider: str
    model: str
    prunings: int
    last_vector: int
    synonyms: list[tuple[str, str]]
    rules: list[tuple[str, str]]
    main_host: str | None
    last_unit: int | None

    @property
    def speakers(self) -> Speakers:
        return speakers((self.epoch, self.last_unit))


class Found(NamedTuple):
    chunk: int
    document: int
    position: int
    length: int
    paged: bool
    key: str
    origin: str
    text_hash: str
    title: str
    section: str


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
    key: str


def setting() -> Setting:
    found = fetch(
        """SELECT r.epoch, r.number, s.id, s.provider, s.model, s.prunings,
                  (SELECT coalesce(max(id), 0) FROM corpus_embedding),
                  ARRAY(SELECT ARRAY[said, means] FROM corpus_synonym),
                  ARRAY(SELECT ARRAY[prefix, effect] FROM corpus_prefixrule WHERE effect <> 'hide'),
                  (SELECT host FROM corpus_repeats ORDER BY pages DESC LIMIT 1),
                  (SELECT max(id) FROM corpus_unit)
           FROM corpus_revision r LEFT JOIN corpus_vectorspace s ON s.serving AND s.dimensions > 0"""
    )
    if not found:
        Revision.current()
        return setting()
    return Setting(*found[0])


_FOUND = """c.id, c.document_id, c.position, octet_length(c.text), c.page IS NOT NULL, d.key, d.origin,
            c.text_hash::text, d.title, c.section"""
# A subquery with a limit is looked up for each chunk, where a join might read every document.
_LIVE = """corpus_chunk c, LATERAL (SELECT * FROM corpus_document WHERE id = c.document_id LIMIT 1) d
           WHERE d.state = 'live'"""


def chunks(ids: Collection[int], hashes: Collection[str] = ()) -> list[Found]:
    """The live ones with these ids, and up to two with each of these texts."""
    found = fetch(
        f"""SELECT {_FOUND} FROM {_LIVE} AND c.id = ANY($1) UNION ALL
            SELECT found.* FROM unnest($2::uuid[]) AS wanted (hash),
            LATERAL (SELECT {_FOUND} FROM {_LIVE} AND c.text_hash = wanted.hash LIMIT 2) found""",
        array(ids),
        array(hashes),
    )
    return list(dict.fromkeys(map(Found._make, found)))


@lru_cache(maxsize=64)
def hashes_below(folders: tuple[str, ...], version: tuple) -> list[str]:
    """Of the live chunks below these addresses. `version` only keys the cache."""
    documents = documents_below(folders)
    return list(map(str, Chunk.objects.filter(document__in=documents).values_list("text_hash", flat=True)))


def rows(places: Collection[tuple[int, int]]) -> dict[tuple[int, int], Row]:
    """The live chunks at these places, each a document and a position."""
    found = fetch(
        f"""SELECT found.* FROM unnest($1::bigint[], $2::bigint[]) AS wanted (document, position),
            LATERAL (SELECT c.document_id, c.position, c.section, c.text, c.overlap, c.page,
                            d.url, d.token, d.title, d.site, d.origin, d.checked_at, d.key FROM {_LIVE}
                     AND c.document_id = wanted.document AND c.position = wanted.position LIMIT 1) found""",
        array(document for document, _ in places),
        array(position for _, position in places),
    )
    return {(row[0], row[1]): Row._make(row) for row in found}
