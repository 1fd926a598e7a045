"""Reads each page once for each change to it, and gives the pages that speak for the present."""

import logging
import time
from collections.abc import Iterator
from typing import Any

from django.db import models, transaction

from analytics.models import AuditedPage
from campus.extraction.outline import Outline
from corpus.addresses import is_under, page_key
from corpus.language.dates import read_days
from corpus.models import Document, PrefixRule, Unit
from corpus.models.documents import CITING, DocumentQuerySet
from corpus.scope import Speakers, is_article

from .claims import claims_on
from .lapses import latest_on
from .statements import Page

# Raise it when what is read from a page changes, and every page is read again.
VERSION = 1
BATCH = 100

logger = logging.getLogger(__name__)


def due() -> DocumentQuerySet:
    done = AuditedPage.objects.filter(
        document=models.OuterRef("pk"), revision=models.OuterRef("revision"), version=VERSION
    )
    return on_the_site().filter(~models.Exists(done))


def on_the_site() -> DocumentQuerySet:
    return Document.objects.live().exclude(origin__in=CITING)


def read_pending(seconds: float) -> bool:
    """For about this long. Says whether all are read."""
    deadline = time.monotonic() + seconds
    ids = list(due().values_list("pk", flat=True))
    for start in range(0, len(ids), BATCH):
        if start and time.monotonic() > deadline:
            return False
        documents = Document.objects.filter(pk__in=ids[start : start + BATCH])
        _save([_read(document) for document in documents.only("key", "url", "title", "text", "revision")])
    return True


def current(field: str) -> Iterator[tuple[Page, Any]]:
    """What was read on each page that is neither news nor an archive."""
    speakers = Speakers(list(Unit.objects.all()))
    archives = [page_key(rule.prefix) for rule in PrefixRule.objects.filter(effect=PrefixRule.Effect.ARCHIVE)]
    rows = on_the_site().filter(audited__version=VERSION).order_by("key")
    for pk, key, url, token, title, read in rows.values_list(
        "pk", "key", "url", "token", "title", f"audited__{field}"
    ):
        if not read or any(is_under(key, archive) for archive in archives):
            continue
        if (unit := speakers.on(key)).kind != Unit.Kind.NEWS:
            yield Page(pk, key, Document.address(url, token, None), title, unit), read


def _read(document: Document) -> AuditedPage:
    read = AuditedPage(document=document, revision=document.revision, version=VERSION)
    page = Outline(document.text, document.title, document.url)
    if not is_article(document.key, document.text) and not page.is_dated and not read_days(page.title):
        try:
            read.claims, read.latest = claims_on(page), latest_on(page)
        except Exception:  # one odd page must not hold up the others for ever
            logger.exception("Could not audit %s", document.url)
    return read


@transaction.atomic
def _save(pages: list[AuditedPage]) -> None:
    # A page deleted while it was being read is passed over, and none can be deleted from here on.
    read = Document.objects.filter(pk__in=[page.pk for page in pages])
    present = set(read.select_for_update(no_key=True).order_by("pk").values_list("pk", flat=True))
    AuditedPage.objects.bulk_create(
        [page for page in pages if page.pk in present],
        update_conflicts=True,
        unique_fields=["document"],
        update_fields=["revision", "version", "claims", "latest"],
    )
