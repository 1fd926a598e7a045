"""Holds an office's editors to what is theirs. A screen that is added later is shut to them until listed."""

from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import Model, QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import Resolver404, ResolverMatch, resolve
from django.utils.deprecation import MiddlewareMixin

from campus.models import Office
from corpus.admin.screens import within_reach
from helpdesk.reach import OWNED, Reach

STAFF_PAGES = ("/admin/", "/analytics")
# Besides a model's list, its "add" form and the pages of one row. Each narrows what it shows and changes.
SCREENS = {
    *("index", "login", "logout", "password_change", "password_change_done", "jsi18n"),
    *("try_a_question", "chat_book_decide", "chat_book_passages", "analytics_gaps"),
    *("analytics", "analytics_json", "analytics_csv", "analytics_entry"),
    *("analytics_log", "analytics_log_json", "analytics_log_csv"),
    *("analytics_audit", "analytics_audit_csv", "analytics_subscribe"),
}
# Pages of one row that do not stand under that row's address in the admin.
OF_ONE_ROW = {
    "corpus_submission": "corpus.submission",
    "analytics_gap": "analytics.gap",
    "analytics_finding": "campus.auditfinding",
}
# Screens that act on an address: its field, and whether they act on every page below it too.
OF_AN_ADDRESS = {
    "corpus_prefix": ("prefix", True),
    "scraper_add_url": ("url", False),
    "scraper_why": ("url", False),
}
# With these an office could make any page or question its own.
SET_BY_THE_CAMPUS = ("kind", "addresses", "active")


class ReachMiddleware(MiddlewareMixin):
    def process_view(self, request: Any, view: Any, args: Any, kwargs: Any) -> HttpResponse | None:
        request.reach = Reach(request.user)
        if not (request.path.startswith(STAFF_PAGES) and request.reach.offices):
            return None
        if not _is_theirs(request.reach, request.resolver_match):
            raise PermissionDenied
        field, whole = OF_AN_ADDRESS.get(request.resolver_match.url_name, ("", False))
        addresses = [*request.GET.getlist(field), *request.POST.getlist(field)] if field else []
        if not all(request.reach.covers(address, whole) for address in addresses if address):
            messages.error(request, "That address takes in pages that are not your office's.")
            return redirect(request.path)
        return None


def may_open(request: Any, url: str) -> bool:
    """So that no link leads an office's editor to a refusal."""
    reach, path = request.reach, urlsplit(url).path
    try:
        return not reach.offices or _is_theirs(reach, resolve(path))
    except Resolver404:
        return False


def _is_theirs(reach: Reach, match: ResolverMatch) -> bool:
    name, row = match.url_name or "", match.kwargs.get("pk") or match.kwargs.get("object_id")
    if name in SCREENS or name in OF_AN_ADDRESS:
        return True
    if name in OF_ONE_ROW:
        return _holds(reach, OF_ONE_ROW[name], row)
    _, app, model, rest, *_ = [*match.route.split("/"), "", "", ""]
    if match.namespace != "admin" or (label := f"{app}.{model}") not in OWNED:
        return False
    return _holds(reach, label, row) if rest.startswith("<") else rest in ("", "add")


def _holds(reach: Reach, label: str, pk: Any) -> bool:
    try:
        return reach.of(label).filter(pk=pk).exists()
    except (ValueError, ValidationError):
        return False


if TYPE_CHECKING:
    from django.contrib.admin import ModelAdmin as Mixin
else:
    Mixin = object


class Confined(Mixin):
    """Goes in front of every model's admin."""

    def get_queryset(self, request: Any) -> QuerySet[Any]:
        return within_reach(request, super().get_queryset(request))

    def get_list_filter(self, request: Any) -> Any:
        """A filter would otherwise name every office's scrapers."""
        related = {field.name for field in self.opts.fields if field.is_relation and request.reach.offices}
        return [
            (each, admin.RelatedOnlyFieldListFilter) if isinstance(each, str) and each in related else each
            for each in super().get_list_filter(request)
        ]

    def get_readonly_fields(self, request: Any, obj: Any = None) -> Any:
        fixed = SET_BY_THE_CAMPUS if self.model is Office and request.reach.offices else ()
        return (*super().get_readonly_fields(request, obj), *fixed)

    def formfield_for_foreignkey(self, db_field: Any, request: Any, **kwargs: Any) -> Any:
        field: Any = super().formfield_for_foreignkey(db_field, request, **kwargs)
        if field and request.reach.offices:
            field.queryset = within_reach(request, field.queryset)
            if db_field.related_model is Office:
                field.required, field.empty_label = True, None
        return field

    def save_model(self, request: Any, obj: Model, form: Any, change: bool) -> None:
        """The admin saves in a transaction, which the refusal undoes."""
        super().save_model(request, obj, form, change)
        if request.reach.offices and not _holds(request.reach, self.opts.label_lower, obj.pk):
            raise PermissionDenied("Nothing was saved, since it would reach beyond your office's own pages.")


def confine(site: admin.AdminSite) -> None:
    for model, model_admin in list(site._registry.items()):
        if not isinstance(model_admin, Confined):
            site.unregister(model)
            site.register(model, type(type(model_admin).__name__, (Confined, type(model_admin)), {}))
