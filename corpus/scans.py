"""Scanned pages. Their file is stored at once, and their text is filled in as it is recognised."""

import hashlib
import logging
import time
from dataclasses import replace

from django.db.models import QuerySet

from .models import Document, ScannedPage, State
from .page import Page
from .processes import second_process
from .readers import recognition

logger = logging.getLogger(__name__)

LOCK = "scans"
MAX_TRIES = 3


def waiting() -> QuerySet[Document]:
    documents = Document.objects.filter(unread_pictures__gt=0, state__in=(State.LIVE, State.HIDDEN))
    return documents if recognition.is_installed() else documents.none()


def completed(page: Page) -> Page:
    """The page with the text of its pictures, if all of this very file's have been recognised before."""
    if not (page.content and page.pictures):
        return page
    pictures = _of_file(page.content).values_list("number", "found")
    done = {number: found for number, found in pictures if found is not None}
    if not done.keys() >= set(page.pictures):
        return page
    from .readers import pdf

    read = pdf.with_recognised(_as_pdf(page.content), page.name or page.fallback_title, done)
    title = read.title if page.title in ("", page.fallback_title) else page.title
    return replace(page, markdown=read.markdown, title=title, warning=read.warning)


def recognise(document: Document, seconds: float) -> bool:
    """Go on with its pictures for about this long, and say whether all are done."""
    page, deadline = document.as_page(), time.monotonic() + seconds
    if not (page.content and page.pictures):
        return True
    pictures = _of_file(page.content).values_list("number", "found")
    done = {number: found for number, found in pictures if found is not None}
    left = [number for number in page.pictures if number not in done]
    # In a process of its own, which gives the models' memory back when it ends.
    with second_process() as helper:
        pdf = b""
        while left and time.monotonic() < deadline:
            scanned, _ = ScannedPage.objects.get_or_create(
                digest=_digest(page.content), number=left.pop(0), defaults={"document": document}
            )
            scanned.tries += 1
            scanned.save()  # first, so that a page which brings the process down is given up in the end
            if scanned.tries > MAX_TRIES:
                logger.error("Page %s of %s could not be recognised", scanned.number, document)
                scanned.found = {"height": 1, "words": []}
            else:
                pdf = pdf or _as_pdf(page.content)
                scanned.found = helper.submit(recognition.recognise, pdf, scanned.number).result()
            scanned.save()
            still = Document.objects.filter(pk=document.pk, version=document.version)
            still.update(unread_pictures=max(len(left), 1))
    return not left


def _of_file(content: bytes) -> QuerySet[ScannedPage]:
    return ScannedPage.objects.filter(digest=_digest(content))


def _digest(content: bytes) -> str:
    return hashlib.blake2b(content, digest_size=16).hexdigest()


def _as_pdf(content: bytes) -> bytes:
    from .readers import pictures

    return content if b"%PDF-" in content[:1024] else pictures.as_pdf(content)
