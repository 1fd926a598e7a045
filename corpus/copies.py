"""Documents with the same text. Search holds the original, and the others point to it."""

from typing import Literal

from django.db import connection
from django.db.models import Q, QuerySet

from .models import Document, Origin, StoredFile
from .models.documents import CITING


def original_of(document: Document) -> Document | None:
    if document.origin in CITING or (document.pk and document.copies.exists()):
        return None
    if not is_stored("text_hash", document.text_hash):
        return None
    same = Document.objects.live().filter(text_hash=document.text_hash).exclude(pk=document.pk or 0)
    if document.url:  # a page with an address is the better citation, so it never defers to a file
        same = same.exclude(url="")
    return same.exclude(origin__in=CITING).only("url", "token").first()


def ended_with(document: Document, origin: Origin) -> QuerySet[Document]:
    """The copies that a new version ends.

    An editor means the text wherever it stands. A source speaks for no other web address.
    """
    if origin in CITING:
        return Document.objects.none()
    same = Q(text_hash=document.text_hash)
    if origin != Origin.UPLOAD:
        return Document.objects.filter(same, url="").exclude(origin__in=CITING)
    if document.name:  # a file with no heading takes its title, and so its hash, from its name
        content = StoredFile.objects.filter(document=document).values("content")
        same |= Q(origin=Origin.UPLOAD, name__gt="") & (Q(text=document.text) | Q(file__content__in=content))
    return Document.objects.filter(same).exclude(origin__in=CITING)


def is_stored(column: Literal["key", "text_hash"], value: str) -> bool:
    """Plain SQL, since a bulk load asks this twice for every page."""
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT 1 FROM corpus_document WHERE {column} = %s LIMIT 1", [value])
        return cursor.fetchone() is not None
