"""What an editor uploads, pastes or fetches. Nothing replaces another document until the editor says so."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, replace

from django.db import transaction
from django.db.models import QuerySet

from . import rivals
from .addresses import page_key
from .cleaning import Cleaned
from .ingest import ingest, prepared_for
from .models import Author, Document, Origin, State, Submission, WaitingPage
from .outcomes import Outcome, Result
from .page import Page
from .preparing import Prepared
from .rivals import Rival
from .writing import Writer, left_out


class StaleError(Exception):
    """The document was changed or deleted after the editor saw it."""


def receive(
    items: Iterable[Page | Result],
    editor: str,
    origin: Origin,
    old: Document | None = None,
    among: QuerySet[Document] | None = None,
) -> Submission:
    """`old` is the document of which the one page is a new version, as the editor last saw it.

    `among` holds the documents that the editor may replace, if not all.
    """
    submission = Submission.objects.create(by=editor, origin=origin)
    stored: set[int] = set()

    def write(writer: Writer, prepared: Prepared, origin: Origin) -> Result | None:
        if refusal := left_out(prepared, origin):
            return refusal
        document = _unchanged_since(old.pk, old.version) if old else None
        page, cleaned, _ = prepared
        document, others = sort_out(page, cleaned, origin, document, stored, among)
        if others:
            waiting = WaitingPage(submission=submission, document=document)
            waiting.page = page
            waiting.save()
            return None
        if document and not old and not page.url:
            prepared = prepared_for(replace(page, url=document.url), origin)
        result = _place(writer, prepared, origin, document)
        stored.add(result.document_id or 0)
        return result

    results = ingest(items, origin, by=Author(editor), write=write)
    submission.results = list(map(asdict, results))
    submission.save()
    return submission


def sort_out(
    page: Page,
    cleaned: Cleaned,
    origin: Origin,
    document: Document | None,
    besides: set[int] | None = None,
    among: QuerySet[Document] | None = None,
) -> tuple[Document | None, list[Rival]]:
    """The document that the page plainly belongs in, and the others that it may be meant to replace."""
    if document is None:
        found = rivals.find(page, cleaned, besides or set(), among)
        own = (
            rival
            for rival in found
            if rival.is_likely and _is_the_same(rival.document, page, cleaned, origin)
        )
        if not (document := next((rival.document for rival in own), None)):
            return None, [rival for rival in found if rival.document.text_hash != cleaned.text_hash]
    if page_key(page.url) == page_key(document.url):
        return document, []
    return document, [each for each in rivals.at_the_address(page, cleaned) if each.document != document]


def _is_the_same(old: Document, page: Page, cleaned: Cleaned, origin: Origin) -> bool:
    if origin == Origin.SCRAPER and old.key == page.key and not old.is_editors:
        return True
    return old.text_hash == cleaned.text_hash and not (old.url and page.url and old.url != page.url)


@transaction.atomic
def decide(waiting: WaitingPage, editor: str, replacing: Mapping[int, int] | None) -> Result | None:
    """Store a waiting page in place of these documents, given with their versions, or with None drop it.

    Returns None if it has been decided already.
    """
    writer, page = Writer(Author(editor)), waiting.page
    submission = Submission.objects.get(pk=waiting.submission_id)
    if not WaitingPage.objects.filter(pk=waiting.pk).delete()[0]:
        return None
    result = Result(page.label, Outcome.SKIPPED, "You left it out.")
    if replacing is not None:
        origin = Origin(submission.origin)
        replaced = [_unchanged_since(pk, version) for pk, version in replacing.items()]
        document = Document.objects.filter(pk=waiting.document_id or 0).first() or next(iter(replaced), None)
        page = replace(page, url=page.url or (document.url if document else ""))
        if document:
            hashes = [each.text_hash for each in replaced if each != document]
            writer.end(Document.objects.filter(text_hash__in=hashes), replaced_by=document)
            document.refresh_from_db()
        result = _place(writer, prepared_for(page, origin), origin, document)
    submission.results.append(asdict(result))
    submission.save()
    return result


def key_for(document: Document, page: Page, origin: Origin, writer: Writer) -> str:
    """A file or a fetched page takes its address if that is free. A note only cites the page."""
    if document.pk and document.origin != Origin.STARTER and page_key(page.url) == page_key(document.url):
        return document.key
    is_a_note = origin == Origin.UPLOAD and page.url and ("#" in page.url or not page.name)
    taken = is_a_note or writer.holder_of(page.key, Origin.UPLOAD) not in (None, document)
    return document.key_beside(page.key) if taken else page.key


def _place(writer: Writer, prepared: Prepared, origin: Origin, document: Document | None) -> Result:
    document = document or Document()
    key = key_for(document, prepared.page, origin, writer)
    if document.pk and key != document.key:
        Document.objects.filter(pk=document.pk).update(key=key, revision=writer.revision)
    document.key = key
    return writer.put(document, prepared, origin)


def _unchanged_since(pk: int, version: int) -> Document:
    document = Document.objects.filter(pk=pk, version=version).exclude(state=State.DELETED).first()
    if not document:
        raise StaleError
    return document
