from typing import Any

from django.contrib import admin, messages
from django.db import models
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import urlencode
from unfold.widgets import UnfoldAdminURLInputWidget

from corpus.models import PrefixRule, Synonym

from . import prefixes
from .stale import RefusesStaleForms


@admin.register(PrefixRule)
class PrefixRuleAdmin(RefusesStaleForms):
    list_display = ["prefix", "effect"]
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
        if form.has_changed():
            _say_what_stays_hidden(request, PrefixRule.objects.filter(pk=obj.pk))
        obj.save()
        if obj.effect == PrefixRule.Effect.HIDE:
            messages.info(request, prefixes.hide(obj.prefix))

    def delete_model(self, request: HttpRequest, obj: PrefixRule) -> None:
        self.delete_queryset(request, PrefixRule.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[PrefixRule]) -> None:
        _say_what_stays_hidden(request, queryset)
        queryset.delete()


def _say_what_stays_hidden(request: HttpRequest, rules: QuerySet[PrefixRule]) -> None:
    """Restoring them unasked would also bring back pages that were hidden one by one."""
    for rule in rules.filter(effect=PrefixRule.Effect.HIDE):
        link = f"{reverse('admin:corpus_prefix')}?{urlencode({'prefix': rule.prefix})}"
        text = 'Pages under {} stay hidden until you <a class="underline" href="{}">restore them</a>.'
        messages.warning(request, format_html(text, rule.prefix, link))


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
