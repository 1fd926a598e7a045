"""What admin pages of every app build on."""

from functools import partial
from typing import Any, TypeVar

from django.contrib import admin
from django.contrib.auth.decorators import permission_required
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.template.response import TemplateResponse
from unfold.admin import ModelAdmin

Rows = TypeVar("Rows", bound=QuerySet[Any])
Row = TypeVar("Row", bound=Model)

needs = partial(permission_required, raise_exception=True)


def screen(request: HttpRequest, template: str, title: str, context: dict[str, Any]) -> TemplateResponse:
    """A page that is not a model's list or form. `template` is `app/name`, under templates/admin."""
    context = {**admin.site.each_context(request), "title": title, **context}
    return TemplateResponse(request, f"admin/{template}.html", context)


class ReadOnlyAdmin(ModelAdmin):
    """For rows that only the program writes."""

    actions = None
    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


def within_reach(request: Any, rows: Rows) -> Rows:
    """Those that this member of staff may see. A middleware gives each request its `reach`."""
    return request.reach.narrow(rows)


def visible(request: HttpRequest, model: type[Row]) -> QuerySet[Row]:
    """The rows that the user finds in the model's own list."""
    listing = admin.site.get_model_admin(model)
    rows = listing.get_queryset(request)
    return rows if listing.has_view_permission(request) else rows.none()
