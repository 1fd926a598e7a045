"""Hiding, retiring, restoring and deleting documents. Each takes a queryset and returns a count."""

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from .models import Document, Origin, State
from .writing import Writer


def hide(documents: QuerySet[Document]) -> int:
    """Hide the documents and their identical copies: it is the text that an editor means."""
    return _set_state(_with_copies(documents), State.HIDDEN)


def restore(documents: QuerySet[Document]) -> int:
    hidden = _with_copies(documents.filter(state=State.HIDDEN)).filter(state=State.HIDDEN)
    return _set_state(Document.objects.filter(Q(pk__in=hidden) | Q(pk__in=documents)), State.LIVE)


def retire(documents: QuerySet[Document]) -> int:
    return _set_state(documents.filter(state=State.LIVE), State.RETIRED)


def retire_starter_pages() -> int:
    return retire(Document.objects.filter(origin=Origin.STARTER))


def mark_checked(documents: QuerySet[Document]) -> int:
    """Record that the source still says the same, as after a 304."""
    return documents.update(checked_at=timezone.now())


@transaction.atomic
def delete(documents: QuerySet[Document]) -> int:
    writer = Writer()
    ids = frozenset(documents.values_list("pk", flat=True))
    if ids:
        _hand_over(writer, ids)
        Document.objects.filter(pk__in=ids).only("pk").delete()
        writer.counter.advance(deleting=True)
    return len(ids)


@transaction.atomic
def _set_state(documents: QuerySet[Document], state: State) -> int:
    writer = Writer()
    ids = frozenset(documents.exclude(state=state).values_list("pk", flat=True))
    if not ids:
        return 0
    Document.objects.filter(pk__in=ids).update(state=state, revision=writer.revision)
    # Live copies must not be left behind an original that is out of search.
    stranded = Document.objects.filter(state=State.LIVE, copy_of__isnull=False).exclude(
        copy_of__state=State.LIVE
    )
    for original in Document.objects.filter(pk__in=stranded.values("copy_of")):
        writer.hand_over_to_copy(original)
    return len(ids)


def _hand_over(writer: Writer, leaving: frozenset[int]) -> None:
    for original in Document.objects.filter(pk__in=leaving, copies__isnull=False).only("pk").distinct():
        writer.hand_over_to_copy(original, leaving)


def _with_copies(documents: QuerySet[Document]) -> QuerySet[Document]:
    return Document.objects.filter(text_hash__in=documents.values("text_hash"))
