"""What the admin of every kind of fact shares. Each change goes through `campus.editing`."""

from typing import Any

from django.contrib import admin
from django.db import models
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from unfold.admin import ModelAdmin
from unfold.decorators import action
from unfold.widgets import UnfoldAdminTextInputWidget

from campus import editing
from campus.models import Record, Source

from .importing import import_view

LONG_FIELDS = ("description", "prerequisites", "requirements", "eligibility", "office_hours", "hours")


def link_to_source(source: Source) -> str:
    if source.kind == Source.Kind.PAGE:
        return format_html('<a class="text-link" href="{}">{}</a>', source.url, source.label)
    return source.label


def link_to_record(record: Record, text: str) -> str:
    url = reverse(f"admin:campus_{record._meta.model_name}_change", args=[record.pk])
    return format_html('<a class="text-link" href="{}">{}</a>', url, text)


class SourceFilter(admin.SimpleListFilter):
    title = "source"
    parameter_name = "source"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        giving = Source.objects.exclude(kind=Source.Kind.PAGE).filter(counts__has_key=model_admin.model.kind)
        named = [(str(source.pk), source.label) for source in giving.order_by("label")]
        return [*named, (Source.Kind.PAGE, "The site's pages"), (Source.Kind.EDITOR, "Entered by an editor")]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        chosen = self.value() or ""
        if chosen in Source.Kind.values:
            return queryset.filter(source__kind=chosen)
        return queryset.filter(source=chosen) if chosen.isdecimal() else queryset


class RecordAdmin(ModelAdmin):
    actions_list = ["import_file"]
    list_per_page = 50
    notes: list[str] = []
    """Read-only rows of the form, after the record's own fields."""

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).live()

    def get_list_display(self, request: HttpRequest) -> list[str]:
        return [*self.list_display, "comes_from", "updated"]

    def get_list_filter(self, request: HttpRequest) -> list[Any]:
        return [*self.list_filter, SourceFilter]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return [*self.notes, "comes_from", "updated_at", "editors_changes"] if obj else []

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        own = sorted(self.model.content_fields(), key=lambda name: name == "url")
        return [*own, *self.get_readonly_fields(request, obj)]

    def formfield_for_dbfield(self, db_field: models.Field, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.get_internal_type() in ("TextField", "ArrayField") and db_field.name not in LONG_FIELDS:
            kwargs["widget"] = UnfoldAdminTextInputWidget
        if isinstance(db_field, models.URLField):
            kwargs["assume_scheme"] = "https"
        # So that a field which an import changed while the form was open is not taken for a correction.
        kwargs["show_hidden_initial"] = True
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        obj.normalise()  # first, so that the line endings a browser sends are not taken for a correction
        stored = self.model.objects.filter(pk=obj.pk).first()
        changed = [
            name for name in form.changed_data if stored and getattr(stored, name) != getattr(obj, name)
        ]
        editing.save_edit(obj, changed)

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        editing.delete_records([obj])

    def delete_queryset(self, request: HttpRequest, queryset: Any) -> None:
        editing.delete_records(queryset)

    @action(
        description="Import a file", url_path="import", icon="upload", permissions=["add", "change", "delete"]
    )
    def import_file(self, request: HttpRequest) -> HttpResponse:
        return import_view(request, self.model)

    @admin.display(description="Source", ordering="source__label")
    def comes_from(self, record: Record) -> str:
        return link_to_source(record.source)

    @admin.display(ordering="updated_at")
    def updated(self, record: Record) -> Any:
        return timezone.localdate(record.updated_at)

    @admin.display(description="Corrected")
    def editors_changes(self, record: Record) -> str:
        if record.source.kind == Source.Kind.EDITOR:
            return "The whole record is an editor's."
        if not record.corrected:
            return "Nothing. A field that you change keeps your value when the source is read again."
        return f"An editor set {', '.join(record.corrected).replace('_', ' ')}. The rest follows the source."
