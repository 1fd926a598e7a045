"""This host's keyword index. It is derived from the database, and catches up before each search."""

import json
import logging
import shutil
import zlib
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from uuid import UUID

import tantivy
from django.conf import settings
from filelock import FileLock, Timeout

from corpus.addresses import folders_above
from corpus.language import facts
from corpus.language.periods import periods_in
from corpus.language.words import TERMS, WORDS
from corpus.models import Chunk, Document, Revision
from corpus.passages import passage_text
from corpus.scope import is_article

logger = logging.getLogger(__name__)

FORMAT = 5
DOCUMENTS_A_QUERY = 300
# A full writer starts a new segment, and each segment slows every search.
WRITER_BYTES = 128_000_000
# A search waits this long for another process's update, then makes do with the index as it is.
WAIT_SECONDS = 5


def _schemas() -> tuple[tantivy.Schema, tantivy.Schema]:
    chunks, pages = tantivy.SchemaBuilder(), tantivy.SchemaBuilder()
    for builder in (chunks, pages):
        builder.add_integer_field("id", indexed=True, fast=True)
        builder.add_text_field("text", tokenizer_name="terms", index_option="freq")
    chunks.add_integer_field("document", indexed=True)
    chunks.add_integer_field("holds", fast=True)
    chunks.add_integer_field("year", indexed=True, fast=True)
    chunks.add_integer_field("article", fast=True)
    chunks.add_text_field("folders", tokenizer_name="raw", index_option="basic")
    pages.add_text_field("words", tokenizer_name="words", index_option="basic")
    pages.add_text_field("links", tokenizer_name="raw", index_option="basic")
    return chunks.build(), pages.build()


CHUNKS, PAGES = _schemas()


@dataclass(frozen=True)
class Snapshot:
    """The index at one revision."""

    epoch: UUID
    revision: int
    chunks: tantivy.Searcher
    pages: tantivy.Searcher
    words_by_initial: dict[str, dict[str, int]] = field(default_factory=dict)
    chunks_by_year: dict[int, int] = field(default_factory=dict)


_latest: Snapshot | None = None


def snapshot(epoch: UUID, revision: int) -> Snapshot:
    if _latest and _latest.epoch == epoch:
        if _latest.revision == revision:
            return _latest
        with suppress(Timeout):
            return catch_up(WAIT_SECONDS)
        return _latest
    return catch_up()


def catch_up(wait_seconds: float = -1, *, verify: bool = False) -> Snapshot:
    """Bring the index up to the database. A process verifies the files when it first opens them."""
    global _latest
    with FileLock(settings.BRONCOBOT_HOME / "index.lock", timeout=wait_seconds):
        revision = Revision.current()
        root = settings.BRONCOBOT_HOME / "index"
        folder = root / f"{FORMAT}-{revision.epoch}"
        try:
            indexed = int((folder / "revision").read_text())
            if indexed > revision.number or ((verify or _latest is None) and not _intact(folder)):
                raise ValueError("it is damaged, or ahead of the database")
            _latest = _update(folder, indexed, revision)
        except (OSError, ValueError) as error:
            if folder.exists():
                logger.warning("Rebuilding the keyword index: %s", error)
            shutil.rmtree(root, ignore_errors=True)
            _latest = _update(folder, -1, revision)
        return _latest


def _update(folder: Path, indexed: int, revision: Revision) -> Snapshot:
    chunks, pages = _open(CHUNKS, folder / "chunks", indexed), _open(PAGES, folder / "pages", indexed)
    if indexed != revision.number:
        changed = list(Document.objects.filter(revision__gt=indexed).values_list("pk", flat=True))
        deleted = _deleted(pages.searcher()) if revision.last_deletion > indexed >= 0 else set()
        with chunks.writer(WRITER_BYTES, 1) as chunk_writer, pages.writer(WRITER_BYTES, 1) as page_writer:
            if indexed >= 0:
                chunk_writer.delete_documents_by_query(_among(CHUNKS, "document", [*changed, *deleted]))
                page_writer.delete_documents_by_query(_among(PAGES, "id", [*changed, *deleted]))
            for start in range(0, len(changed), DOCUMENTS_A_QUERY):
                _add(changed[start : start + DOCUMENTS_A_QUERY], chunk_writer, page_writer)
        # Written last: an update that is cut short is simply done again.
        (folder / "revision.new").write_text(str(revision.number))
        (folder / "revision.new").replace(folder / "revision")
        chunks.reload()
        pages.reload()
    return Snapshot(revision.epoch, revision.number, chunks.searcher(), pages.searcher())


def _open(schema: tantivy.Schema, folder: Path, indexed: int) -> tantivy.Index:
    if indexed >= 0 and not (folder / "meta.json").exists():
        raise ValueError("a part of it is missing")
    folder.mkdir(parents=True, exist_ok=True)
    index = tantivy.Index(schema, str(folder))
    index.config_reader("manual")
    index.register_tokenizer("terms", TERMS)
    index.register_tokenizer("words", WORDS)
    return index


def _add(ids: list[int], chunk_writer: tantivy.IndexWriter, page_writer: tantivy.IndexWriter) -> None:
    pieces = defaultdict(list)
    chunks = Chunk.objects.filter(document__in=ids).order_by("document", "position")
    for document, pk, section, text in chunks.values_list("document", "pk", "section", "text"):
        pieces[document].append((pk, section, text))
    documents = Document.objects.live().filter(pk__in=ids)
    fields = ("pk", "key", "url", "site", "title", "links")
    for document, key, url, site, title, links in documents.values_list(*fields):
        passages = {
            pk: passage_text(url, site, title, section, text) for pk, section, text in pieces[document]
        }
        opening = next(iter(passages.values()), "").partition("\n")[2]
        of_page = {
            "document": document,
            "folders": folders_above(key),
            "article": int(is_article(key, opening)),
        }
        for pk, text in passages.items():
            year = max((max(period.years) for period in periods_in(text)), default=0)
            cues = {"holds": int(facts.held(text)), "year": year}
            chunk_writer.add_document(tantivy.Document(id=pk, text=text, **cues, **of_page))
        whole = "\n".join(passages.values())
        words = " ".join(set(whole.split()))  # they are not counted, and tokenising is most of the work
        page_writer.add_document(tantivy.Document(id=document, text=whole, words=words, links=list(links)))


def _among(schema: tantivy.Schema, name: str, ids: Iterable[int]) -> tantivy.Query:
    return tantivy.Query.term_set_query(schema, name, list(ids))


def _deleted(pages: tantivy.Searcher) -> set[int]:
    hits = pages.search(tantivy.Query.all_query(), pages.num_docs + 1, count=False).hits
    indexed = {int(pk or 0) for pk in pages.fast_field_values("id", [address for _, address in hits])}
    return indexed - set(Document.objects.values_list("pk", flat=True))


def _intact(folder: Path) -> bool:
    """Tantivy ends each file with a checksum, but does not look at it when it reads."""
    for meta in folder.glob("*/meta.json"):
        for segment in json.loads(meta.read_text())["segments"]:
            for path in meta.parent.glob(f"{segment['segment_id'].replace('-', '')}.*"):
                content = path.read_bytes()
                start = len(content) - 8 - int.from_bytes(content[-8:-4], "little")
                if start < 0 or json.loads(content[start:-8]).get("crc") != zlib.crc32(content[:start]):
                    return False
    return True
