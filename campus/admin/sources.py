from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from unfold.admin import ModelAdmin

from campus import store
from campus.models import KINDS, Correction, Extraction, Source


class ListAndDeleteAdmin(ModelAdmin):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def delete_queryset(self, request: HttpRequest, queryset: Any) -> None:
        for row in queryset:
            self.delete_model(request, row)


@admin.register(Source)
class SourceAdmin(ListAndDeleteAdmin):
    """Imported files and feeds. Deleting one removes its records."""

    list_display = fields = ["label", "kind", "records", "changed_at"]
    ordering = ["-changed_at"]

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).filter(kind__in=[Source.Kind.FILE, Source.Kind.FEED])

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        return [f"{source}, with {self.records(source)}" for source in objs], {}, set(), []

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        store.remove_source(obj)

    def records(self, source: Source) -> str:
        return ", ".join(
            f"{n:,} {KINDS[kind]._meta.verbose_name_plural}" for kind, n in source.counts.items()
        )


@admin.register(Correction)
class CorrectionAdmin(ListAndDeleteAdmin):
    """Deleting a correction lets the source's own words back in."""

    list_display = fields = ["key", "kind", "source", "change", "changed_at"]
    search_fields = ["key", "source_key"]
    ordering = ["-changed_at"]

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        kind, _, key = obj.source_key.partition(":")
        if kind == Source.Kind.PAGE:
            Extraction.objects.filter(document__key=key).delete()
        elif kind == Source.Kind.FILE:
            self.message_user(
                request, f"Import {self.source(obj)} again to bring back what it says of {obj}."
            )
        obj.delete()

    def source(self, correction: Correction) -> str:
        return correction.source_key.split(":", 2)[-1]

    def change(self, correction: Correction) -> str:
        changes = (f"{name}: {str(value)[:80]}" for name, value in correction.values.items())
        return "Deleted" if correction.removed else "; ".join(changes)
