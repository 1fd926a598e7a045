from typing import Any

from django.contrib import admin, messages
from django.db import models
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from unfold.widgets import UnfoldAdminURLInputWidget

from corpus import sections
from corpus.models import PrefixRule, Synonym

from . import prefixes
from .changes import author_of
from .listing import pages
from .stale import RefusesStaleForms


@admin.register(PrefixRule)
class PrefixRuleAdmin(RefusesStaleForms):
    list_display = ["prefix", "effect", "covers", "note"]
    list_per_page = 25
    list_filter = ["effect"]
    search_fields = ["prefix"]
    formfield_overrides = {models.URLField: {"widget": UnfoldAdminURLInputWidget, "assume_scheme": "https"}}
    ordering = ["prefix"]
    fieldsets = [
        (
            None,
            {
                "fields": ["prefix", "effect"],
                "description": "Applies to every page at or below the address, now and later.",
            },
        )
    ]

    def save_model(self, request: HttpRequest, obj: PrefixRule, form: Any, change: bool) -> None:
        obj.save()
        _restore_uncovered(request)
        if obj.effect == PrefixRule.Effect.HIDE and form.has_changed():
            messages.info(request, prefixes.hide(obj.prefix, author_of(request)))
        for warning in sections.warnings_about(obj):
            messages.warning(request, warning)

    def delete_model(self, request: HttpRequest, obj: PrefixRule) -> None:
        self.delete_queryset(request, PrefixRule.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[PrefixRule]) -> None:
        queryset.delete()
        _restore_uncovered(request)

    def covers(self, rule: PrefixRule) -> str:
        return pages(sections.documents_under(rule.prefix).count())

    def note(self, rule: PrefixRule) -> str:
        return format_html('<span class="row-reason">{}</span>', " ".join(sections.warnings_about(rule)))


def _restore_uncovered(request: HttpRequest) -> None:
    if count := sections.restore_uncovered(author_of(request)):
        messages.info(request, f"Restored {pages(count)} that the rule had hidden.")


@admin.register(Synonym)
class SynonymAdmin(RefusesStaleForms):
    list_display = ["said", "means"]
    search_fields = ["said", "means"]
    ordering = ["said"]
    fieldsets = [
        (
            None,
            {
                "fields": ["said", "means"],
                "description": "Teach search a nickname, such as “the rec” for “Recreation Center”.",
            },
        )
    ]
