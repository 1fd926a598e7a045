from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html_join
from unfold.admin import ModelAdmin

from campus.models import Profile
from corpus.admin.screens import ReadOnlyAdmin

from .models import Category, CuratedAnswer, DailyUsage, EmergencyContact, WebSearchDomain


@admin.register(Category)
class CategoryAdmin(ModelAdmin):
    list_display = ["name", "icon", "position"]
    list_editable = ["position"]


@admin.register(EmergencyContact)
class EmergencyContactAdmin(ModelAdmin):
    list_display = ["name", "phone", "note", "position"]
    list_editable = ["position"]


@admin.register(WebSearchDomain)
class WebSearchDomainAdmin(ModelAdmin):
    list_display = ["domain"]


class StateFilter(admin.SimpleListFilter):
    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("review", "Needs review"), ("expired", "Expired")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[CuratedAnswer]) -> QuerySet[CuratedAnswer]:
        if self.value() == "review":
            return queryset.filter(pk__in=[answer.pk for answer in queryset if answer.changed_sources()])
        if self.value() == "expired":
            return queryset.filter(expires_on__lt=Profile.current().now().date())
        return queryset


@admin.register(CuratedAnswer)
class CuratedAnswerAdmin(ModelAdmin):
    list_display = ["question", "owner", "state", "expires_on", "reviewed_at"]
    list_filter = [StateFilter]
    search_fields = ["examples", "answer", "owner"]
    readonly_fields = ["changed_sources"]
    actions = ["mark_reviewed"]

    @admin.display(ordering="examples")
    def question(self, answer: CuratedAnswer) -> str:
        return str(answer)

    @admin.display()
    def state(self, answer: CuratedAnswer) -> str:
        if answer.expires_on and answer.expires_on < Profile.current().now().date():
            return "Expired"
        return "Needs review: a source changed" if answer.changed_sources() else "In use"

    @admin.display(description="Changed since the last review")
    def changed_sources(self, answer: CuratedAnswer) -> str:
        changed = [(url,) for url in answer.changed_sources()] if answer.pk else []
        return format_html_join("", '<p><a href="{0}">{0}</a></p>', changed) or "Nothing"

    @admin.action(description="Mark as reviewed", permissions=["change"])
    def mark_reviewed(self, request: HttpRequest, queryset: QuerySet[CuratedAnswer]) -> None:
        for answer in queryset:
            answer.save()
        self.message_user(request, f"Marked {len(queryset)} as reviewed.")


@admin.register(DailyUsage)
class DailyUsageAdmin(ReadOnlyAdmin):
    list_display = ["day", "questions", "spent", "fallbacks", "last_fallback"]

    @admin.display(ordering="dollars")
    def spent(self, usage: DailyUsage) -> str:
        return f"${usage.dollars:,.2f}"
