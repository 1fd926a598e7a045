from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from unfold.admin import ModelAdmin

from campus import editing, store
from campus.models import KINDS, Correction, Extraction, Import, Source
from campus.models.records import RecordQuerySet


class ListAndDeleteAdmin(ModelAdmin):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def delete_queryset(self, request: HttpRequest, queryset: Any) -> None:
        for row in queryset:
            self.delete_model(request, row)


def contents(source: Source) -> str:
    """Such as `3 courses, 1 event`."""
    counts = {
        KINDS[kind]._meta: RecordQuerySet(KINDS[kind]).filter(source=source).count() for kind in source.counts
    }
    return ", ".join(
        f"{n:,} {of.verbose_name if n == 1 else of.verbose_name_plural}" for of, n in counts.items()
    )


def what_goes_with(source: Source) -> str:
    if not (stored := Source.objects.filter(key=source.key).first()):
        return "It holds no records."
    return (
        f"Its records go too: {contents(stored)}. Editors’ corrections are kept, and "
        f"the records can be brought back under Imports for {Import.KEPT_FOR.days} days."
    )


@admin.register(Source)
class SourceAdmin(ListAndDeleteAdmin):
    """Imported files and feeds. Deleting one removes its records."""

    list_display = fields = ["label", "kind", "records", "changed_at"]
    ordering = ["-changed_at"]

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).filter(kind__in=[Source.Kind.FILE, Source.Kind.FEED])

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        return [f"{source}. {what_goes_with(source)}" for source in objs], {}, set(), []

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        store.remove_source(obj, by=request.user.get_username())

    def records(self, source: Source) -> str:
        return contents(source)


@admin.register(Correction)
class CorrectionAdmin(ListAndDeleteAdmin):
    """Deleting a correction lets the source's own words back in."""

    list_display = fields = ["record", "kind", "source", "change", "changed_at"]
    search_fields = ["key", "seen", "source_key"]
    ordering = ["-changed_at"]

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        kind, _, key = obj.source_key.partition(":")
        if editing.forget(obj):
            return
        if kind == Source.Kind.PAGE:
            Extraction.objects.filter(document__key=key).delete()
        else:
            self.message_user(
                request, f"What {self.source(obj)} says of {self.record(obj)} returns with its next import."
            )

    def record(self, correction: Correction) -> str:
        seen = correction.seen[correction.position]
        return str(KINDS[correction.kind].of(seen)) if seen else correction.key

    def source(self, correction: Correction) -> str:
        source = Source.objects.filter(key=correction.source_key).first()
        return source.label if source else correction.source_key.split(":", 2)[-1]

    def change(self, correction: Correction) -> str:
        changes = (f"{name}: {str(value)[:80]}" for name, value in correction.values.items())
        return "Deleted" if correction.removed else "; ".join(changes)
