from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from unfold.admin import ModelAdmin

from corpus.admin.screens import ReadOnlyAdmin

from .book import admin as book_admin  # noqa: F401 (registers itself)
from .book.cards import unanswered
from .models import Category, DailyUsage, EmergencyContact, FalseAlarm, WebSearchDomain
from .providers import connection
from .providers.config import configured
from .safety import contacts


@admin.register(Category)
class CategoryAdmin(ModelAdmin):
    list_display = ["name", "icon", "position", "not_shown"]
    list_editable = ["position"]

    @admin.display(description="Not shown, for want of a good answer")
    def not_shown(self, category: Category) -> str:
        return " ".join(sorted(unanswered().intersection(category.questions)))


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
