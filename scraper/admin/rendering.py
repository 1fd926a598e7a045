from datetime import datetime
from typing import Any

from django import shortcuts
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.formats import date_format
from unfold.admin import ModelAdmin

from campus.models import Profile


def require(request: HttpRequest, *permissions: str) -> None:
    if not request.user.has_perms(permissions):
        raise PermissionDenied


def render(request: HttpRequest, template: str, title: str, **context: Any) -> HttpResponse:
    context |= {**admin.site.each_context(request), "title": title}
    with timezone.override(Profile.current().zone):
        return shortcuts.render(request, f"scraper/{template}.html", context)


def campus_time(moment: datetime) -> str:
    return date_format(moment.astimezone(Profile.current().zone), "j M Y, H:i T")


class ReadOnlyAdmin(ModelAdmin):
    """For what only runs write."""

    actions = None
    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
