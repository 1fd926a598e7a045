"""The page of its own that a document with no URL is cited by."""

from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from .models import Document, State, StoredFile
from .rendering import part_of

MAX_REPLACEMENTS = 20


@require_safe
@cache_control(no_cache=True)  # hiding a document must take effect at once
def document(request: HttpRequest, token: UUID) -> HttpResponse:
    shown = _newest(token)
    if shown.token != token:
        return redirect("document", shown.token)
    context = {
        "document": shown,
        "part": part_of(shown, request.GET.get("part")),
        "file_name": _downloads(shown).values_list("name", flat=True).first(),
    }
    return render(request, "corpus/document.html", context)


@require_safe
@cache_control(no_cache=True)
def file(request: HttpRequest, token: UUID) -> HttpResponse:
    """A PDF opens in the browser, so that `#page=` works. Anything else is only ever a download."""
    shown = _newest(token)
    if not (stored := _downloads(shown).first()):
        return redirect("document", shown.token)
    is_pdf = stored.name.lower().endswith(".pdf")
    headers = {
        "Content-Disposition": content_disposition_header(not is_pdf, stored.name) or "attachment",
        "X-Content-Type-Options": "nosniff",
    }
    content_type = "application/pdf" if is_pdf else "application/octet-stream"
    return HttpResponse(bytes(stored.content), content_type, headers=headers)


def _newest(token: UUID) -> Document:
    """An earlier citation of a replaced document leads to the one that took its place."""
    documents = Document.objects.defer("source", "text", "links")
    document = get_object_or_404(documents, token=token)
    for _ in range(MAX_REPLACEMENTS):
        if document.state == State.LIVE:
            return document
        document = get_object_or_404(documents, pk=document.replaced_by_id or 0)
    raise Http404


def _downloads(document: Document) -> QuerySet[StoredFile]:
    return StoredFile.objects.filter(document=document, is_whole=True)
