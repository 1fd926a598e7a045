"""Going back: to an earlier version, or to the time before a batch of changes."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, Max, OuterRef, QuerySet
from django.utils import timezone

from . import lifecycle
from .ingest import prepared_for
from .models import Author, Change, Document, Origin, State, Submission, Version
from .submissions import key_for
from .writing import Writer

KEPT = timedelta(days=90)
SUBMISSIONS_KEPT = timedelta(days=14)


def versions_of(document: Document) -> QuerySet[Version]:
    return Version.objects.filter(change__document=document).order_by("pk")


def text_after(change: Change) -> str:
    later = versions_of(change.document).filter(pk__gt=change.pk)
    return later.values_list("text", flat=True).first() or change.document.text


@transaction.atomic
def restore_version(version: Version, by: Author) -> None:
    """It becomes the newest version, so that this too can be undone."""
    writer, origin = Writer(by), Origin(version.origin)
    document = Document.objects.get(pk=version.change.document_id)
    if origin != Origin.STARTER:
        document.key = key_for(document, version.page, origin, writer)
    writer.put(document, prepared_for(version.page, origin), origin)
    Document.objects.filter(pk=document.pk).update(put_back=True)


@transaction.atomic
def undo(batch: str, by: Author) -> tuple[int, int]:
    """Returns how many changes were undone, and how many were not because the page has changed since."""
    writer = Writer(by)
    changes = list(Change.objects.filter(batch=batch).order_by("-pk"))
    undone = sum(_undo(change, writer) for change in changes)
    return undone, len(changes) - undone


def _undo(change: Change, writer: Writer) -> bool:
    document = Document.objects.filter(pk=change.document_id)
    if change.kind == Change.Kind.RETIRED:
        return bool(writer.set_state(document.filter(state=State.RETIRED), State.LIVE))
    if change.kind == Change.Kind.RESTORED:
        return bool(writer.set_state(document.filter(state=State.LIVE), State(change.state_before)))
    if not document.filter(state__in=(State.LIVE, State.HIDDEN), text=text_after(change)).exists():
        return False
    if change.kind == Change.Kind.ADDED:
        writer.set_state(document, State.DELETED)
    else:
        restore_version(change.replaced, writer.by)
    return True


def forget_old() -> None:
    """A batch that is still listed keeps its versions, and the later ones that say what it made of them."""
    now = timezone.now()
    deleted = Document.objects.filter(state=State.DELETED).annotate(last=Max("changes__at"))
    if overdue := list(deleted.filter(last__lt=now - KEPT).values_list("pk", flat=True)):
        lifecycle.erase(Document.objects.filter(pk__in=overdue, state=State.DELETED))
    listed = Change.objects.filter(document=OuterRef("change__document"), pk__lte=OuterRef("pk"))
    Version.objects.filter(~Exists(listed.exclude(batch="")), change__at__lt=now - KEPT).delete()
    Submission.objects.filter(at__lt=now - SUBMISSIONS_KEPT).delete()
