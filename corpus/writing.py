"""Writes documents and their chunks, inside one transaction."""

from functools import cached_property
from typing import Literal

from django.db import connection
from django.utils import timezone

from .addresses import is_under, page_key
from .models import Document, Origin, PrefixRule, Revision, State, StoredFile
from .outcomes import Outcome, Result
from .preparing import HashedPieces, Prepared, hashed_pieces


class Writer:
    """The corpus's only writer, from its creation to the end of the transaction."""

    def __init__(self) -> None:
        self.counter = Revision.lock()

    @cached_property
    def revision(self) -> int:
        return self.counter.advance()

    @cached_property
    def hidden_prefixes(self) -> list[str]:
        return [page_key(rule.prefix) for rule in PrefixRule.objects.filter(effect=PrefixRule.Effect.HIDE)]

    def write(self, prepared: Prepared, origin: Origin) -> Result:
        page, cleaned, _ = prepared
        name = page.name or page.url or page.title
        # Summaries and facts cite a real page without standing in for it.
        key = f"{origin}:{page.name or page.key}" if origin in (Origin.STARTER, Origin.CAMPUS) else page.key
        if reason := cleaned.stub_reason():
            return Result(name, Outcome.SKIPPED, f"Left out because {reason}.")

        document = Document.objects.defer("source", "text").get(key=key) if _exists("key", key) else None
        outcome = Outcome.CHANGED if document else Outcome.ADDED
        document = document or Document(key=key)
        revived = document.state == State.RETIRED
        if revived or outcome == Outcome.ADDED:
            hidden = any(is_under(page.key, prefix) for prefix in self.hidden_prefixes)
            document.state = State.HIDDEN if hidden else State.LIVE
        document.origin, document.source, document.checked_at = origin, page.markdown, timezone.now()
        document.url = page.url
        if not self.rewrite(document, prepared, force=revived):
            document.save(update_fields=["origin", "source", "url", "checked_at"])
            outcome = Outcome.UNCHANGED
        if page.content:
            StoredFile(document=document, name=page.name.rsplit("/", 1)[-1], content=page.content).save()
        elif outcome == Outcome.CHANGED:
            StoredFile.objects.filter(document=document).delete()

        if document.copy_of:
            reason = f"Same text as {document.copy_of.link}. {page.warning}".strip()
            return Result(name, Outcome.DUPLICATE, reason, document.pk)
        return Result(name, outcome, page.warning, document.pk)

    def rewrite(self, document: Document, prepared: Prepared, *, force: bool = False) -> bool:
        """Give the document this text, and say whether that changed anything."""
        cleaned = prepared.cleaned
        same_words = document.text_hash == cleaned.text_hash
        if same_words and not force and (document.site, document.links) == (cleaned.site, cleaned.links):
            return False
        if document.pk and not same_words:
            self.hand_over_to_copy(document)
        document.title, document.site, document.links = cleaned.title, cleaned.site, cleaned.links
        document.text, document.text_hash = cleaned.text, cleaned.text_hash
        document.copy_of = self._original_of(document)
        if not same_words:
            document.changed_at = timezone.now()
        self._save(document, prepared.pieces)
        return True

    def _save(self, document: Document, pieces: HashedPieces) -> None:
        if document.pk:
            document.chunks.all().delete()
        document.revision = self.revision
        document.save()
        if document.copy_of_id is None:
            _insert_chunks(document, pieces)

    def hand_over_to_copy(self, document: Document, leaving: frozenset[int] = frozenset()) -> None:
        """Before a document changes or goes, one of its copies takes its place."""
        copies = [copy for copy in document.copies.order_by("pk") if copy.pk not in leaving]
        if heir := min(copies, key=lambda copy: copy.state != State.LIVE, default=None):
            document.copies.exclude(pk=heir.pk).update(copy_of=heir)
            heir.copy_of = None
            self._save(heir, hashed_pieces(heir.url, heir.site, heir.title, heir.text))

    @staticmethod
    def _original_of(document: Document) -> Document | None:
        if document.origin in (Origin.STARTER, Origin.CAMPUS) or (document.pk and document.copies.exists()):
            return None
        if not _exists("text_hash", document.text_hash):
            return None
        same = Document.objects.live().filter(text_hash=document.text_hash).exclude(key=document.key)
        if document.url:  # a page with an address is the better citation, so it never defers to a file
            same = same.exclude(url="")
        return same.exclude(origin__in=(Origin.STARTER, Origin.CAMPUS)).only("url", "token").first()


# Plain SQL for what a bulk load does for every page: building the ORM's queries took half of its time.


def _exists(column: Literal["key", "text_hash"], value: str) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT 1 FROM corpus_document WHERE {column} = %s LIMIT 1", [value])
        return cursor.fetchone() is not None


def _insert_chunks(document: Document, pieces: HashedPieces) -> None:
    columns = "document_id, position, section, text, overlap, page, text_hash"
    with connection.cursor() as cursor, cursor.copy(f"COPY corpus_chunk ({columns}) FROM STDIN") as copy:
        for position, (piece, text_hash) in enumerate(pieces):
            copy.write_row(
                (document.pk, position, piece.section, piece.text, piece.overlap, piece.page, text_hash)
            )
