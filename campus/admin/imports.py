"""Past imports: what each added, changed and removed, and undoing one."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.text import capfirst
from unfold.admin import ModelAdmin

from campus import history
from campus.models import KINDS, Import, Profile
from campus.models.records import is_blank
from campus.store import Difference
from corpus.admin import changes as log

MOST_SHOWN = 300


@dataclass(frozen=True)
class Listing:
    heading: str
    count: int
    records: list[tuple[str, list[tuple[str, Any, Any]]]]
    """The first ones' names, each with its changed fields: the label, the old value and the new."""


def shown(differences: list[Difference]) -> list[Listing]:
    groups = {
        "Removed": [each for each in differences if not each["after"]],
        "Changed": [each for each in differences if each["before"] and each["after"]],
        "Added": [each for each in differences if not each["before"]],
    }
    zone = Profile.current().zone

    def value(record: Any, name: str) -> Any:
        found = getattr(record, name)
        return f"{found.astimezone(zone):%Y-%m-%d %H:%M}" if isinstance(found, datetime) else cell(found, 600)

    def line(difference: Difference) -> tuple[str, list[tuple[str, Any, Any]]]:
        model, before, after = KINDS[difference["kind"]], difference["before"], difference["after"]
        old, new = model.of(before or after), model.of(after or before)
        changed = [name for name in model.content_fields() if getattr(old, name) != getattr(new, name)]
        when = f", {value(new, 'start')}" if hasattr(new, "start") else ""
        return f"{new}{when}", [
            (capfirst(n.replace("_", " ")), value(old, n), value(new, n)) for n in changed
        ]

    return [
        Listing(name, len(some), list(map(line, some[:MOST_SHOWN]))) for name, some in groups.items() if some
    ]


def cell(value: Any, most: int = 80) -> Any:
    if isinstance(value, bool) or is_blank(value):
        return "Yes" if value else ""
    text = ", ".join(value) if isinstance(value, list) else value
    return f"{text[:most]}…" if isinstance(text, str) and len(text) > most else text


@admin.register(Import)
class ImportAdmin(ModelAdmin):
    list_display = ["__str__", "outcome", "by", "made_at"]
    search_fields = ["label", "earlier_label"]
    ordering = ["-pk"]

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).defer("differences")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        may_undo = self.has_change_permission(request)
        if not (may_undo if request.method == "POST" else self.has_view_permission(request)):
            raise PermissionDenied
        if not (made := self.get_object(request, object_id)):
            raise Http404
        later = made.and_later().count() - 1
        if request.method == "POST":
            if request.POST.get("later", "0") == str(later):
                message = f"Undid “{made}”: {history.undo(made, by=request.user.get_username())}"
                log.record(request, message, made)
                messages.success(request, f"{message}.")
                return redirect("admin:campus_import_changelist")
            messages.warning(
                request, "Nothing was undone: its records have changed since you opened this page."
            )
        context = {"title": str(made), "opts": self.opts, "made": made, "later": later, "may_undo": may_undo}
        context |= {"differences": shown(made.differences), "is_feed": made.source_key.startswith("feed:")}
        return TemplateResponse(
            request, "admin/campus/import.html", admin.site.each_context(request) | context
        )
