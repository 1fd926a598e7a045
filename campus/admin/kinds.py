from typing import Any

from django.contrib import admin
from django.db.models import Count
from django.http import HttpRequest
from django.utils.html import format_html_join

from campus import editing
from campus.models import AcademicDate, Aid, Course, Event, Person, Place, Program, Section
from campus.prerequisites import describe, is_parsed

from .records import RecordAdmin, link_to_record, link_to_source


@admin.register(Course)
class CourseAdmin(RecordAdmin):
    list_display = ["code", "title", "units"]
    search_fields = ["code", "title", "department"]
    ordering = ["code"]
    notes = ["read_as"]

    @admin.display(description="Prerequisites are read as")
    def read_as(self, course: Course) -> str:
        words = describe(course.requirement) or "None"
        if is_parsed(course.requirement):
            return words
        return f"{words}. Quoted text counts as unknown: brackets settle a mix of “and” and “or”."


@admin.register(Program)
class ProgramAdmin(RecordAdmin):
    list_display = ["name", "degree", "department"]
    search_fields = ["name", "degree", "department"]
    ordering = ["name"]


@admin.register(Section)
class SectionAdmin(RecordAdmin):
    list_display = ["code", "section", "term", "days", "start_time", "instructor"]
    list_filter = ["term"]
    search_fields = ["code", "title", "instructor", "class_number"]
    ordering = ["code", "section"]


@admin.register(AcademicDate)
class AcademicDateAdmin(RecordAdmin):
    list_display = ["name", "term", "start", "end"]
    list_filter = ["term"]
    search_fields = ["name", "term", "audience"]
    ordering = ["-start"]


@admin.register(Event)
class EventAdmin(RecordAdmin):
    list_display = ["title", "start", "location", "status"]
    list_filter = ["cancelled"]
    search_fields = ["title", "location"]
    ordering = ["-start"]

    def status(self, event: Event) -> str:
        return "Cancelled" if event.cancelled else ""


@admin.register(Place)
class PlaceAdmin(RecordAdmin):
    list_display = ["name", "number", "address"]
    search_fields = ["name", "number", "aliases"]
    ordering = ["name"]


@admin.register(Aid)
class AidAdmin(RecordAdmin):
    list_display = ["name", "type", "amount", "deadline"]
    search_fields = ["name", "type", "department"]
    ordering = ["name"]


def in_dispute(people: Any) -> dict[int, Person]:
    """For each record of a person that pages disagree on, the merged person."""
    shared = Person.objects.live().values("group").annotate(size=Count("pk")).filter(size__gt=1)
    merged = people.filter(group__in=shared.values("group")).merged()
    return {row.pk: person for person in merged if person.conflicts for row in person.rows}


class DisputeFilter(admin.SimpleListFilter):
    title = "phone and office"
    parameter_name = "disagree"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("yes", "Pages disagree")]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        return queryset.filter(pk__in=in_dispute(queryset)) if self.value() else queryset


@admin.register(Person)
class PersonAdmin(RecordAdmin):
    list_display = ["name", "title", "phone", "office"]
    list_filter = [DisputeFilter]
    search_fields = ["name", "email", "title", "department"]
    ordering = ["group", "name"]
    actions = ["confirm_phone", "confirm_office"]
    list_before_template = "admin/campus/disputes.html"
    notes = ["disagreements"]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        disputed = {person.pk for person in in_dispute(Person.objects.live()).values()}
        return super().changelist_view(request, {**(extra_context or {}), "disputed": len(disputed)})

    @admin.display(description="Pages disagree")
    def disagreements(self, record: Person) -> str:
        person = in_dispute(Person.objects.filter(pk=record.pk)).get(record.pk)
        lines = [
            (name.title(), link_to_record(row, getattr(row, name)), link_to_source(row.source))
            for name, rows in (person.conflicts if person else {}).items()
            for row in rows
        ]
        return format_html_join("", "<p>{}: {}, according to {}</p>", lines) or "No"

    @admin.action(description="This phone is the right one", permissions=["change"])
    def confirm_phone(self, request: HttpRequest, people: Any) -> None:
        self._confirm(request, people, "phone")

    @admin.action(description="This office is the right one", permissions=["change"])
    def confirm_office(self, request: HttpRequest, people: Any) -> None:
        self._confirm(request, people, "office")

    def _confirm(self, request: HttpRequest, people: Any, name: str) -> None:
        for person in people:
            editing.save_edit(person, [name])
        self.message_user(request, f"Answers now give the {name} that you chose.")
