"""The page of its own that a document with no URL is cited by."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.http import content_disposition_header
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from .models import Document, State, StoredFile
from .rendering import part_of


@require_safe
@cache_control(no_cache=True)  # hiding a document must take effect at once
def document(request: HttpRequest, token: UUID) -> HttpResponse:
    shown = get_object_or_404(
        Document.objects.defer("source", "text", "links"), token=token, state=State.LIVE
    )
    context = {
        "document": shown,
        "part": part_of(shown, request.GET.get("part")),
        "file_name": StoredFile.objects.filter(document=shown).values_list("name", flat=True).first(),
    }
    return render(request, "corpus/document.html", context)


@require_safe
@cache_control(no_cache=True)
def file(request: HttpRequest, token: UUID) -> HttpResponse:
    """A PDF opens in the browser, so that `#page=` works. Anything else is only ever a download."""
    stored = get_object_or_404(StoredFile, document__token=token, document__state=State.LIVE)
    is_pdf = stored.name.lower().endswith(".pdf")
    headers = {
        "Content-Disposition": content_disposition_header(not is_pdf, stored.name) or "attachment",
        "X-Content-Type-Options": "nosniff",
    }
    content_type = "application/pdf" if is_pdf else "application/octet-stream"
    return HttpResponse(bytes(stored.content), content_type, headers=headers)
