from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html_join
from unfold.admin import ModelAdmin

from campus.models import Profile
from corpus.admin.screens import ReadOnlyAdmin

from .models import Category, CuratedAnswer, DailyUsage, EmergencyContact, FalseAlarm, WebSearchDomain
from .providers import connection
from .providers.config import configured
from .safety import contacts


@admin.register(Category)
class CategoryAdmin(ModelAdmin):
    list_display = ["name", "icon", "position"]
    list_editable = ["position"]


@admin.register(EmergencyContact)
class EmergencyContactAdmin(ModelAdmin):
    list_display = ["name", "phone", "note", "given", "in_crisis_line", "position"]
    list_editable = ["in_crisis_line", "position"]

    @admin.display(description="Given to students")
    def given(self, contact: EmergencyContact) -> str:
        return "Yes" if contact in contacts.current() else "No: it is another campus's number"


@admin.register(FalseAlarm)
class FalseAlarmAdmin(ModelAdmin):
    """They are marked in the question log. Deleting one takes back what it taught."""

    list_display = ["__str__", "marked_at"]
    list_select_related = ["answer"]
    fields = ["answer", "score", "marked_at"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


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
    list_display = ["day", "questions", "spent", "fallbacks", "last_fallback", "last_error"]
    list_before_template = "admin/chat/connection.html"

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if "test" in request.POST and self.has_view_permission(request):
            works, report = connection.tried()
            self.message_user(request, report, messages.SUCCESS if works else messages.ERROR)
            return redirect(request.path)
        return super().changelist_view(request, {"language_model": configured()})

    @admin.display(ordering="dollars")
    def spent(self, usage: DailyUsage) -> str:
        return f"${usage.dollars:,.2f}"
