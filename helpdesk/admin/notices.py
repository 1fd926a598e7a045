from typing import Any

from django import forms
from django.contrib import admin
from django.db import models
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from unfold.decorators import display
from unfold.widgets import UnfoldAdminTextInputWidget

from campus.models import Office
from corpus.admin.stale import RefusesStaleForms
from helpdesk.models import Notice


class MomentInput(forms.DateTimeInput, UnfoldAdminTextInputWidget):
    """The phone's own picker."""

    input_type = "datetime-local"


@admin.register(Notice)
class NoticeAdmin(RefusesStaleForms):
    list_display = ["text", "speaker", "state", "starts_at", "ends_at"]
    list_select_related = ["office"]
    fields = ["text", "office", "starts_at", "ends_at", "spanish_text", "url"]
    formfield_overrides = {
        models.DateTimeField: {
            "form_class": forms.DateTimeField,
            "widget": MomentInput(format="%Y-%m-%dT%H:%M"),
        }
    }
    actions = ["end_now"]

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        field: Any = super().formfield_for_foreignkey(db_field, request, **kwargs)
        field.queryset, field.empty_label = Office.objects.in_use(), "The whole campus"
        return field

    @display(description="For", ordering="office")
    def speaker(self, notice: Notice) -> str:
        return str(notice.office or "The whole campus")

    @display(description="State", label={"Showing": "success", "To come": "info"})
    def state(self, notice: Notice) -> str:
        now = timezone.now()
        return "Ended" if notice.ends_at <= now else "To come" if notice.starts_at > now else "Showing"

    @admin.action(description="End now", permissions=["change"])
    def end_now(self, request: HttpRequest, notices: QuerySet[Notice]) -> None:
        ended = notices.filter(ends_at__gt=timezone.now()).update(ends_at=timezone.now())
        self.message_user(request, f"Ended {ended} of them.")
