"""Hiding, retiring, restoring and deleting documents. Each takes a queryset and returns a count."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from .models import NOBODY, Author, Document, Origin, State
from .writing import Writer


@transaction.atomic
def hide(documents: QuerySet[Document], by: Author = NOBODY) -> int:
    """Hide the documents and their identical copies: it is the text that an editor means."""
    writer = Writer(by)
    chosen = documents.exclude(state=State.DELETED)
    chosen.filter(state=State.HIDDEN).update(hidden_by_rule=False)
    return writer.set_state(_with_copies(chosen, state=State.LIVE), State.HIDDEN)


@transaction.atomic
def restore(documents: QuerySet[Document], by: Author = NOBODY) -> int:
    """Back into answers, with the copies that were hidden along. What was deleted returns as it was."""
    writer = Writer(by)
    chosen = Document.objects.filter(pk__in=documents.values("pk"))
    still_hidden = list(chosen.deleted_while_hidden().values_list("pk", flat=True))
    hidden = _with_copies(chosen.filter(state=State.HIDDEN), state=State.HIDDEN, hidden_by_rule=False)
    returning = Document.objects.filter(pk__in=hidden.values("pk").union(chosen.values("pk")))
    count = writer.set_state(returning.exclude(pk__in=still_hidden), State.LIVE)
    return count + writer.set_state(Document.objects.filter(pk__in=still_hidden), State.HIDDEN)


@transaction.atomic
def retire(documents: QuerySet[Document], by: Author = NOBODY) -> int:
    return Writer(by).set_state(documents.filter(state=State.LIVE), State.RETIRED)


def retire_starter_pages(by: Author = NOBODY) -> int:
    return retire(Document.objects.filter(origin=Origin.STARTER), by)


def mark_checked(documents: QuerySet[Document]) -> int:
    """Record that the source still says the same, as after a 304."""
    return documents.update(checked_at=timezone.now())


@transaction.atomic
def delete(documents: QuerySet[Document], by: Author = NOBODY) -> int:
    """They can be restored for a while. A record's page is not kept, since it is written from the record."""
    writer = Writer(by)
    return erase(documents.filter(origin=Origin.CAMPUS)) + writer.set_state(documents, State.DELETED)


@transaction.atomic
def erase(documents: QuerySet[Document]) -> int:
    """For good, with their versions and files."""
    writer = Writer()
    ids = frozenset(documents.values_list("pk", flat=True))
    if ids:
        for original in Document.objects.filter(pk__in=ids, copies__isnull=False).only("pk").distinct():
            writer.hand_over_to_copy(original, ids)
        Document.objects.filter(pk__in=ids).only("pk").delete()
        writer.counter.advance(deleting=True)
    return len(ids)


def _with_copies(documents: QuerySet[Document], **condition: object) -> QuerySet[Document]:
    copies = Document.objects.filter(text_hash__in=documents.values("text_hash"), **condition)
    return Document.objects.filter(pk__in=copies.values("pk").union(documents.order_by().values("pk")))
