"""Writes documents, their chunks and their history, inside one transaction."""

from collections.abc import Collection
from functools import cached_property
from typing import Any

from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from . import copies, readers
from .addresses import is_under, page_key
from .models import NOBODY, Author, Change, Document, Origin, PrefixRule, Revision, State, StoredFile, Version
from .models.documents import CITING
from .outcomes import Outcome, Result
from .page import Page
from .preparing import HashedPieces, Prepared, hashed_pieces, read_hash


class Writer:
    """The corpus's only writer, from its creation to the end of the transaction."""

    def __init__(self, by: Author = NOBODY) -> None:
        self.counter, self.by = Revision.lock(), by

    @cached_property
    def revision(self) -> int:
        return self.counter.advance()

    @cached_property
    def hidden_prefixes(self) -> list[str]:
        return [page_key(rule.prefix) for rule in PrefixRule.objects.filter(effect=PrefixRule.Effect.HIDE)]

    def write(self, prepared: Prepared, origin: Origin) -> Result:
        """Store a page in the document that its source knows by this address or name."""
        page = prepared.page
        if refusal := left_out(prepared, origin):
            return refusal
        key = f"{origin}:{page.name or page.key}" if origin in CITING else page.key
        document = self.holder_of(key, origin)
        if document and document.origin == Origin.UPLOAD and origin != Origin.UPLOAD:
            if document.text_hash == prepared.cleaned.text_hash:
                return result_of(page.label, document, Outcome.UNCHANGED, page.warning)
            reason = f"An editor's “{document}” stands in its place. Delete that to let this in."
            return Result(page.label, Outcome.SKIPPED, reason)
        return self.put(document or Document(key=key), prepared, origin)

    def holder_of(self, key: str, origin: Origin) -> Document | None:
        """A deleted page returns with its source. Where either is an upload, it gives up the key instead."""
        document = Document.objects.defer("source").get(key=key) if copies.is_stored("key", key) else None
        if document and document.state == State.DELETED and Origin.UPLOAD in (document.origin, origin):
            Document.objects.filter(pk=document.pk).update(key=document.key_beside(key))
            return None
        return document

    def put(self, document: Document, prepared: Prepared, origin: Origin) -> Result:
        """Make the page this document's text, keeping the text that it had as a version."""
        page, cleaned, _ = prepared
        is_new, same_words = document.pk is None, document.text_hash == cleaned.text_hash
        outcome = Outcome.ADDED if is_new else Outcome.UNCHANGED
        # A replaced page stays out for as long as its source gives the old text.
        returns = document.state in (State.RETIRED, State.DELETED) and not (
            document.replaced_by_id and same_words
        )
        if returns:
            self._note(document, Change.Kind.RESTORED)
        if is_new or returns:
            self._admit(document, page)
        if not is_new and _is_new_version(document, prepared, origin):
            outcome = Outcome.CHANGED
            self._keep_version(document)
            if not same_words:
                self.end(copies.ended_with(document, origin), replaced_by=document)

        # Sending the same text again does not take a page away from its source.
        if outcome != Outcome.UNCHANGED or origin != Origin.UPLOAD:
            document.origin = origin
        document.take_from(page)
        document.read_hash, document.reader_version = read_hash(page), readers.VERSION
        if not self.rewrite(document, prepared, force=returns or outcome == Outcome.CHANGED):
            document.save(update_fields=Document.OF_THE_LAST_READING)
        if is_new and origin not in CITING:
            self._note(document, Change.Kind.ADDED)
        if page.content:
            name = page.name.rsplit("/", 1)[-1]
            StoredFile(document=document, name=name, content=page.content, is_whole=page.is_whole).save()
        elif outcome == Outcome.CHANGED:
            StoredFile.objects.filter(document=document).delete()
        return result_of(page.label, document, Outcome.CHANGED if returns else outcome, page.warning)

    def rewrite(self, document: Document, prepared: Prepared, *, force: bool = False) -> bool:
        """Give the document this text with no new version, and say whether that changed anything."""
        cleaned = prepared.cleaned
        same_words = document.text_hash == cleaned.text_hash
        if same_words and not force and (document.site, document.links) == (cleaned.site, cleaned.links):
            return False
        if document.pk and not same_words:
            self.hand_over_to_copy(document)
        document.title, document.site, document.links = cleaned.title, cleaned.site, cleaned.links
        document.text, document.text_hash = cleaned.text, cleaned.text_hash
        document.copy_of = copies.original_of(document)
        if not same_words:
            document.changed_at = timezone.now()
        self._save(document, prepared.pieces)
        return True

    def set_state(self, documents: QuerySet[Document], state: State, **fields: Any) -> int:
        before = dict(documents.exclude(state=state).values_list("pk", "state"))
        if not before:
            return 0
        fields = {"hidden_by_rule": False, "replaced_by": None} | fields
        Document.objects.filter(pk__in=before).update(state=state, revision=self.revision, **fields)
        kind = Change.Kind.RESTORED if state == State.LIVE else Change.Kind(state)
        Change.objects.bulk_create((self._change(pk, kind, was) for pk, was in before.items()), 1000)
        # Live copies must not be left behind an original that is out of search.
        stranded = Document.objects.filter(state=State.LIVE, copy_of__isnull=False).exclude(
            copy_of__state=State.LIVE
        )
        for original in Document.objects.filter(pk__in=stranded.values("copy_of")).only("pk"):
            self.hand_over_to_copy(original)
        return len(before)

    def end(self, documents: QuerySet[Document], replaced_by: Document) -> None:
        others = documents.filter(state=State.LIVE).exclude(pk=replaced_by.pk)
        self.set_state(others, State.RETIRED, replaced_by=replaced_by)

    def hand_over_to_copy(self, document: Document, leaving: Collection[int] = ()) -> None:
        """Before a document changes or goes, one of its copies takes its place."""
        staying = [copy for copy in document.copies.order_by("pk") if copy.pk not in leaving]
        if heir := min(staying, key=lambda copy: copy.state != State.LIVE, default=None):
            document.copies.exclude(pk=heir.pk).update(copy_of=heir)
            heir.copy_of = None
            self._save(heir, hashed_pieces(heir.url, heir.site, heir.title, heir.text))

    def _admit(self, document: Document, page: Page) -> None:
        was_hidden = document.pk and Document.objects.filter(pk=document.pk).deleted_while_hidden().exists()
        under_rule = any(is_under(page.key, prefix) for prefix in self.hidden_prefixes)
        document.state = State.HIDDEN if was_hidden or under_rule else State.LIVE
        document.hidden_by_rule, document.replaced_by = under_rule and not was_hidden, None

    def _keep_version(self, document: Document) -> None:
        if document.origin == Origin.CAMPUS:  # the records have their own history
            return
        version = Version(
            change=self._note(document, Change.Kind.CHANGED),
            number=document.version,
            origin=document.origin,
            text=document.text,
            text_hash=document.text_hash,
        )
        version.page = document.as_page()
        version.save(force_insert=True)
        document.version += 1

    def _change(self, pk: int, kind: Change.Kind, state_before: str) -> Change:
        return Change(
            document_id=pk, kind=kind, by=self.by.name, batch=self.by.batch, state_before=state_before
        )

    def _note(self, document: Document, kind: Change.Kind) -> Change:
        change = self._change(document.pk, kind, document.state)
        change.save()
        return change

    def _save(self, document: Document, pieces: HashedPieces) -> None:
        if document.pk:
            document.chunks.all().delete()
        document.revision = self.revision
        document.save()
        if document.copy_of_id is None:
            _insert_chunks(document, pieces)


def left_out(prepared: Prepared, origin: Origin) -> Result | None:
    """Why the page is not worth storing. What an editor sends is, if it has any words."""
    reason = prepared.cleaned.stub_reason()
    if not reason or (origin == Origin.UPLOAD and any(map(str.isalnum, prepared.cleaned.text))):
        return None
    return Result(prepared.page.label, Outcome.SKIPPED, f"Left out because {reason}.")


def result_of(name: str, document: Document, outcome: Outcome, warning: str) -> Result:
    if document.copy_of:
        reason = f"Same text as {document.copy_of.link}. {warning}".strip()
        return Result(name, Outcome.DUPLICATE, reason, document.pk)
    return Result(name, outcome, warning, document.pk)


def _is_new_version(document: Document, prepared: Prepared, origin: Origin) -> bool:
    page, cleaned, _ = prepared
    if (document.text_hash, document.text) != (cleaned.text_hash, cleaned.text):
        return True
    if origin != Origin.UPLOAD:  # a source spells its addresses in many ways, and saves its files again
        return False
    other_file = StoredFile.objects.filter(document=document).exclude(content=page.content)
    return document.url != page.url or (bool(page.content) and other_file.exists())


def _insert_chunks(document: Document, pieces: HashedPieces) -> None:
    """Plain SQL: building the ORM's queries took half the time of a bulk load."""
    columns = "document_id, position, section, text, overlap, page, text_hash"
    with connection.cursor() as cursor, cursor.copy(f"COPY corpus_chunk ({columns}) FROM STDIN") as copy:
        for position, (piece, text_hash) in enumerate(pieces):
            copy.write_row(
                (document.pk, position, piece.section, piece.text, piece.overlap, piece.page, text_hash)
            )
