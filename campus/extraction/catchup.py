"""Brings the extracted records up to date with the pages."""

import logging
import re
import time
from functools import cache

from django.db import transaction

from campus import store
from campus.models import KINDS, Extraction, Profile, Record, Source
from corpus.addresses import host_of
from corpus.boilerplate import unpack
from corpus.models import Document, Origin, Repeats
from corpus.models.documents import DocumentQuerySet

from . import VERSION, extract
from .names import UNIT
from .outline import Outline

LOCK = "extraction"
BATCH = 100
UNIT_NAME_CHARS = 80
TOPIC = re.compile(r"\b(about|contact|staff|faculty|welcome|resources|our|your?)\b|[!?]", re.IGNORECASE)

logger = logging.getLogger(__name__)


def due() -> DocumentQuerySet:
    return Extraction.due(VERSION).exclude(origin=Origin.STARTER)


def extract_pending(seconds: float = float("inf")) -> bool:
    """Read the pages that are due for about this long, and say whether all are done. Hold LOCK."""
    deadline, reader = time.monotonic() + seconds, Reader()
    ids = list(due().order_by("pk").values_list("pk", flat=True))
    for start in range(0, len(ids), BATCH):
        if start and time.monotonic() > deadline:
            return False
        documents = Document.objects.filter(pk__in=ids[start : start + BATCH]).defer("source", "links")
        _save({document: reader.records(document) for document in documents})
    return True


@transaction.atomic
def _save(records: dict[Document, list[Record]]) -> None:
    # A page deleted while it was being read is passed over, and none can be deleted from here on.
    read = Document.objects.filter(pk__in=[document.pk for document in records])
    present = set(read.select_for_update(no_key=True).order_by("pk").values_list("pk", flat=True))
    documents = [document for document in records if document.pk in present]
    had_records = set(Source.objects.filter(document__in=present).values_list("document", flat=True))
    for document in documents:
        if records[document] or document.pk in had_records:
            # A new version may have given the document another address.
            Source.objects.filter(document=document).exclude(key=Source.page(document).key).delete()
            store.replace(Source.page(document), records[document])
    Extraction.mark(documents, VERSION)


class Reader:
    """Gives each page what only the rest of its site can say about it."""

    def __init__(self) -> None:
        profile = Profile.current()
        self.campus = f"{profile.name} {profile.other_names}"
        self.stock_lines = cache(self._stock_lines)
        self.unit_at = cache(self._unit_at)

    def records(self, document: Document) -> list[Record]:
        page = Outline(
            document.text,
            document.title,
            document.url,
            site=_capitalised(document.site or self.unit_at(document.key.rpartition("/")[0])),
            campus=self.campus,
            stock_lines=self.stock_lines(host_of(document.key)),
        )
        try:
            return [KINDS[found.kind](**found.fields, weight=found.weight) for found in extract(page)]
        except Exception:  # one odd page must not hold up the others for ever
            logger.exception("Could not extract facts from %s", document.link)
            return []

    @staticmethod
    def _stock_lines(host: str) -> frozenset[int]:
        repeats = Repeats.objects.filter(host=host).only("common").first()
        return unpack(bytes(repeats.common)) if repeats else frozenset()

    def _unit_at(self, folder: str) -> str:
        """The department or office whose home page is at this folder, or the nearest one above."""
        if "/" not in folder:
            return ""
        title = Document.objects.live().filter(key=folder).values_list("title", flat=True).first() or ""
        return _unit_named(title) or self.unit_at(folder.rpartition("/")[0])


def _capitalised(name: str) -> str:
    """Some menus leave capitals to their style sheet."""
    words = (word if word in ("of", "and", "for") else word.title() for word in name.split())
    return " ".join(words) if name.islower() else name


def _unit_named(title: str) -> str:
    name = title.removeprefix("Welcome to ").removeprefix("the ").rstrip("!")
    return name if UNIT.search(name) and not TOPIC.search(name) and len(name) <= UNIT_NAME_CHARS else ""
