"""The record of who changed what. Nobody can edit it from the admin."""

from datetime import datetime

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.text import capfirst
from unfold.decorators import display

from corpus.admin.screens import ReadOnlyAdmin

ACCOUNT_APPS = ("auth", "axes", "broncobot")


def visible_changes(request: HttpRequest) -> QuerySet[LogEntry]:
    entries = LogEntry.objects.select_related("user", "content_type").order_by("-pk")
    return (
        entries
        if request.user.has_perm("auth.view_user")
        else entries.exclude(content_type__app_label__in=ACCOUNT_APPS)
    )


@admin.register(LogEntry)
class ChangeAdmin(ReadOnlyAdmin):
    list_display = ["when", "user", "kind", "subject", "what"]
    list_display_links = None
    list_filter = [("user", admin.RelatedOnlyFieldListFilter), "action_flag", "action_time"]
    search_fields = ["object_repr", "change_message", "user__username"]
    ordering = ["-pk"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[LogEntry]:
        return visible_changes(request)

    @display(description="When", ordering="action_time")
    def when(self, entry: LogEntry) -> datetime:
        return entry.action_time

    @display(description="Kind")
    def kind(self, entry: LogEntry) -> str:
        return capfirst(entry.content_type.name) if entry.content_type else ""

    @display(description="Item")
    def subject(self, entry: LogEntry) -> str:
        link = None if entry.is_deletion() else entry.get_admin_url()
        return (
            format_html('<a class="text-link" href="{}">{}</a>', link, entry.object_repr)
            if link
            else entry.object_repr
        )

    @display(description="Change")
    def what(self, entry: LogEntry) -> str:
        return entry.get_change_message() or ("Deleted." if entry.is_deletion() else "")
