"""Reads stored documents again: after the readers have improved, and once their scans are recognised.

The same file gives the new text, so this makes no new version and asks no editor.
"""

import logging
import time
from dataclasses import replace

from django.db import transaction
from django.db.models import QuerySet

from . import readers, scans
from .ingest import prepared_for
from .markup import plain, tidy
from .models import Document, Origin, State, StoredFile
from .page import Page, UnreadableError
from .writing import Writer

logger = logging.getLogger(__name__)

LOCK = "rereading"
BATCH = 50


def outdated() -> QuerySet[Document]:
    return Document.objects.filter(reader_version__lt=readers.VERSION).exclude(origin=Origin.CAMPUS)


def read_outdated(seconds: float) -> None:
    """Files first, since their old text may hold what was hidden."""
    deadline = time.monotonic() + seconds
    while batch := list(outdated().filter(file__isnull=False)[:1] or outdated()[:BATCH]):
        for document in batch:
            read_again(document)
        if time.monotonic() > deadline:
            return


def read_scans(seconds: float) -> None:
    """The shortest first, so that a notice does not wait for a book."""
    document = scans.waiting().order_by("unread_pictures", "pk").first()
    if document and scans.recognise(document, seconds):
        read_again(document)


def read_again(seen: Document) -> None:
    page = scans.completed(_from_file(seen))
    prepared = prepared_for(
        replace(page, markdown=tidy(page.markdown), title=tidy(page.title)), Origin(seen.origin)
    )
    with transaction.atomic():
        writer = Writer()
        same = Document.objects.filter(pk=seen.pk, version=seen.version, source=seen.source)
        if not (document := same.first()):  # it was replaced meanwhile
            return
        document.source, document.reader_version = prepared.page.markdown, readers.VERSION
        document.unread_pictures = len(page.pictures) if page.content else 0
        if not writer.rewrite(document, prepared, force=document.text != prepared.cleaned.text):
            document.save(update_fields=["source", "reader_version", "unread_pictures"])
        StoredFile.objects.filter(document=document).update(is_whole=page.is_whole)
        if not any(map(str.isalnum, page.markdown)):
            writer.set_state(Document.objects.filter(pk=document.pk, state=State.LIVE), State.RETIRED)


def _from_file(document: Document) -> Page:
    """A document with no file, or one that today's readers refuse, is only cleaned again."""
    old = document.as_page()
    name = StoredFile.objects.filter(document=document).values_list("name", flat=True).first()
    if not name or document.reader_version >= readers.VERSION:
        return old
    try:
        new = readers.read(old.content, name)
    except Exception as error:  # one odd file must not hold up the rest
        logger.warning(
            "%s was not read again: %s", name, error, exc_info=not isinstance(error, UnreadableError)
        )
        return replace(old, is_whole=False)
    # A title that is nowhere in the text was given by an editor.
    is_read = old.title in plain(old.markdown) or old.title == Page("", name=name).fallback_title
    return replace(
        old, markdown=new.markdown, title=new.title if is_read else old.title, is_whole=new.is_whole
    )
