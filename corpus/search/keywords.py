"""This host's BM25 index. It is derived from the database, and catches up before each search."""

import logging
from pathlib import Path

import tantivy
from django.conf import settings
from filelock import FileLock

from corpus.models import Chunk, Document, Revision
from corpus.passages import passage_text

from .terms import TERMS

logger = logging.getLogger(__name__)

FORMAT = 1


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_integer_field("chunk", fast=True)
    builder.add_integer_field("document", indexed=True, fast=True)
    builder.add_text_field("text", tokenizer_name="terms", index_option="freq")
    return builder.build()


SCHEMA = _schema()
_opened: dict[Path, tuple[int, tantivy.Index]] = {}


def catch_up() -> tantivy.Searcher:
    revision = Revision.current()
    folder = settings.BRONCOBOT_HOME / "index" / f"{FORMAT}-{revision.epoch}"
    if folder not in _opened or _opened[folder][0] != revision.number:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.parent / "lock"):
            index = tantivy.Index(SCHEMA, str(folder))
            index.register_tokenizer("terms", TERMS)
            marker = folder / "revision"
            indexed = int(marker.read_text()) if marker.exists() else -1
            if indexed != revision.number:
                writer = index.writer(30_000_000, 1)
                changed = Document.objects.filter(revision__gt=indexed)
                for pk in changed.values_list("pk", flat=True):
                    writer.delete_documents_by_term("document", pk)
                fields = ("document__url", "document__site", "document__title", "section", "text")
                chunks = Chunk.objects.live().filter(document__revision__gt=indexed)
                for pk, document, *parts in chunks.values_list("pk", "document", *fields).iterator():
                    writer.add_document(
                        tantivy.Document(chunk=pk, document=document, text=passage_text(*parts))
                    )
                writer.commit()
                writer.wait_merging_threads()
                marker.write_text(str(revision.number))
            index.reload()
            _opened[folder] = revision.number, index
    return _opened[folder][1].searcher()


def best_chunks(terms: list[str], limit: int) -> dict[int, float]:
    searcher = catch_up()
    query = tantivy.Query.boolean_query(
        [(tantivy.Occur.Should, tantivy.Query.term_query(SCHEMA, "text", term, "freq")) for term in terms]
    )
    hits = searcher.search(query, limit, count=False).hits
    ids = searcher.fast_field_values("chunk", [address for _, address in hits])
    return {pk: score for pk, (score, _) in zip(ids, hits, strict=True)}
