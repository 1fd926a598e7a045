"""Hiding, restoring and deleting every page at or below an address."""

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import urlencode
from unfold.widgets import UnfoldAdminTextInputWidget

from corpus import lifecycle
from corpus.addresses import is_under, page_key
from corpus.models import Document, Origin, PrefixRule, State

from .changes import record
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


def documents_under(prefix: str) -> QuerySet[Document]:
    """With the summaries and facts that cite such a page, whose keys are not addresses."""
    key = page_key(prefix)
    citing = Document.objects.filter(origin__in=(Origin.STARTER, Origin.CAMPUS)).exclude(url="")
    ids = [pk for pk, url in citing.values_list("pk", "url") if is_under(page_key(url), key)]
    return Document.objects.filter(Q(pk__in=Document.objects.under(prefix)) | Q(pk__in=ids))


def hide(prefix: str) -> str:
    same = [rule for rule in PrefixRule.objects.all() if page_key(rule.prefix) == page_key(prefix)]
    rule = same[0] if same else PrefixRule(prefix=prefix)
    rule.effect = PrefixRule.Effect.HIDE
    rule.save()
    count = lifecycle.hide(documents_under(prefix).filter(state=State.LIVE))
    return f"Hid {pages(count)} under {prefix}. Pages found there later will be hidden too."


def restore(prefix: str) -> str:
    for rule in PrefixRule.objects.filter(effect=PrefixRule.Effect.HIDE):
        if is_under(page_key(rule.prefix), page_key(prefix)):
            rule.delete()
    count = lifecycle.restore(documents_under(prefix).filter(state=State.HIDDEN))
    return f"Restored {pages(count)} under {prefix}."


def revive(prefix: str) -> str:
    return f"Restored {pages(lifecycle.restore(_retired_under(prefix)))} under {prefix}."


def _retired_under(prefix: str) -> QuerySet[Document]:
    """Without the starter summaries, which real pages have replaced."""
    return Document.objects.under(prefix).filter(state=State.RETIRED)


def delete(prefix: str) -> str:
    return f"Deleted {pages(lifecycle.delete(documents_under(prefix)))} under {prefix}."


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
            message = change(prefix)
            record(request, message, Document)
        messages.success(request, message)
        return redirect(f"{request.path}?{urlencode({'prefix': prefix})}")

    documents = documents_under(prefix)
    counts = dict(documents.values_list("state").annotate(Count("pk")))
    rules = PrefixRule.objects.filter(effect=PrefixRule.Effect.HIDE)
    context = {
        "form": form,
        "prefix": prefix,
        "counts": counts,
        "has_retired": _retired_under(prefix).exists(),
        "total": sum(counts.values()),
        "sample": documents.only("title", "url", "state").order_by("key")[:PAGES_SHOWN],
        "rules": [rule for rule in rules if is_under(page_key(prefix), page_key(rule.prefix))],
    }
    return screen(request, "corpus/prefix", "Hide or delete a section", context)
