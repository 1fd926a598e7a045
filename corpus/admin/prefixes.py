"""Hiding, restoring and deleting every page at or below an address."""

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import urlencode
from unfold.widgets import UnfoldAdminTextInputWidget

from corpus import lifecycle, sections
from corpus.models import Author, Document, State

from .changes import author_of, record
from .listing import pages
from .screens import needs, screen

PAGES_SHOWN = 20


class PrefixForm(forms.Form):
    prefix = forms.URLField(  # type: ignore[assignment]
        label="URL prefix",
        max_length=500,
        assume_scheme="https",
        widget=UnfoldAdminTextInputWidget(attrs={"placeholder": "https://www.example.edu/news"}),
        help_text="Covers that page and everything below it: /news covers /news/2019 but not /newsletter.",
    )


def hide(prefix: str, by: Author) -> str:
    message = (
        f"Hid {pages(sections.hide(prefix, by))} under {prefix}. Pages found there later will be hidden too."
    )
    if copies := sections.copies_outside(prefix).count():
        message += f" The same text still answers from {pages(copies)} elsewhere."
    return message


def restore(prefix: str, by: Author) -> str:
    message = f"Restored {pages(sections.restore(prefix, by))} under {prefix}."
    if left := sections.documents_under(prefix).filter(state=State.HIDDEN).count():
        message += f" Still hidden, one by one or by another section's rule: {pages(left)}."
    return message


def revive(prefix: str, by: Author) -> str:
    return f"Restored {pages(lifecycle.restore(_retired_under(prefix), by))} under {prefix}."


def _retired_under(prefix: str) -> QuerySet[Document]:
    """Without what has been replaced, as the starter summaries have."""
    return Document.objects.under(prefix).filter(state=State.RETIRED, replaced_by=None)


def delete(prefix: str, by: Author) -> str:
    return f"Deleted {pages(lifecycle.delete(sections.documents_under(prefix), by))} under {prefix}."


CHANGES = {
    "hide": (hide, "corpus.change_document"),
    "restore": (restore, "corpus.change_document"),
    "revive": (revive, "corpus.change_document"),
    "delete": (delete, "corpus.delete_document"),
}


@needs("corpus.view_document")
def by_prefix(request: HttpRequest) -> HttpResponse:
    form = PrefixForm(request.POST or request.GET or None)
    if not form.is_valid():
        return screen(request, "corpus/prefix", "Hide or delete a section", {"form": form})
    prefix = form.cleaned_data["prefix"]
    if request.POST.get("do") in CHANGES:
        change, permission = CHANGES[request.POST["do"]]
        if not request.user.has_perm(permission):
            raise PermissionDenied
        with transaction.atomic():
            message = change(prefix, author_of(request))
            record(request, message, Document)
        messages.success(request, message)
        return redirect(f"{request.path}?{urlencode({'prefix': prefix})}")

    documents = sections.documents_under(prefix)
    counts = dict(documents.values_list("state").annotate(Count("pk")))
    context = {
        "form": form,
        "prefix": prefix,
        "counts": counts,
        "has_retired": _retired_under(prefix).exists(),
        "total": sum(counts.values()),
        "sample": documents.only("title", "url", "state").order_by("key")[:PAGES_SHOWN],
        "rules": sections.rules_hiding(prefix),
        "copies": sections.copies_outside(prefix).only("title", "url")[:PAGES_SHOWN],
    }
    return screen(request, "corpus/prefix", "Hide or delete a section", context)
