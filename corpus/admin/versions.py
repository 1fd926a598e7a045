"""A document's history: who changed what, any two versions compared, and the way back to one."""

from django.contrib import messages
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from corpus import differences, history
from corpus.models import Change, Document, Version

from .changes import author_of, record
from .screens import screen

CHANGES_A_PAGE = 15


def history_page(request: HttpRequest, document: Document) -> HttpResponse:
    versions = history.versions_of(document)
    if request.method == "POST":
        if not request.user.has_perm("corpus.change_document"):
            raise PermissionDenied
        version = get_object_or_404(versions, number=_number(request.POST.get("restore", "")))
        history.restore_version(version, author_of(request))
        record(request, f"Restored version {version.number}.", document)
        messages.success(request, f"The text of version {version.number} is back.")
        return redirect("admin:corpus_document_change", document.pk)

    numbers = [*versions.values_list("number", flat=True), document.version]
    compared = [_number(request.GET.get(name, "")) for name in ("from", "to")]
    texts = dict(versions.filter(number__in=compared).values_list("number", "text"))
    texts[document.version] = document.text
    place = Paginator(document.changes.order_by("-pk"), CHANGES_A_PAGE).get_page(request.GET.get("p"))
    context = {
        "document": document,
        "numbers": numbers,
        "compared": compared if all(compared) else numbers[-2:],
        "comparison": set(compared) <= set(texts) and differences.as_html(*map(texts.__getitem__, compared)),
        "changes": [(change, *replaced_by(change)) for change in place],
        "place": place,
        "earlier": [] if place.has_next() else _before_versions_were_kept(document),
    }
    return screen(request, "corpus/history", f"History of {document}", context)


def replaced_by(change: Change) -> tuple[Version | None, str]:
    """The version that the change replaced, if that is still kept, and the difference."""
    version = Version.objects.filter(change=change).defer("content", "page_fields").first()
    return version, differences.as_html(version.text, history.text_after(change)) if version else ""


def _before_versions_were_kept(document: Document) -> list[LogEntry]:
    kind = ContentType.objects.get_for_model(Document)
    entries = LogEntry.objects.filter(content_type=kind, object_id=document.pk).select_related("user")
    first = document.changes.order_by("pk").first()
    return list(entries.filter(action_time__lt=first.at) if first else entries)


def _number(text: str) -> int:
    return int(text[:9]) if text.isdecimal() else 0
