from typing import Any

from django import forms
from django.contrib import admin
from django.db import models, transaction
from django.http import HttpRequest
from unfold.widgets import UnfoldAdminTextareaWidget, UnfoldAdminURLInputWidget

from campus.models import Office, Survey
from corpus.addresses import is_web_address
from corpus.admin.stale import RefusesStaleForms
from corpus.scope import documents_below


class OfficeForm(forms.ModelForm):
    addresses = forms.CharField(
        required=False,
        widget=UnfoldAdminTextareaWidget({"rows": 3}),
        help_text=Office._meta.get_field("addresses").help_text,
    )

    def clean_addresses(self) -> str:
        addresses = self.cleaned_data["addresses"].split()
        if wrong := [address for address in addresses if not is_web_address(address)]:
            raise forms.ValidationError(f"“{wrong[0]}” is not an address. Start it with https://.")
        return "\n".join(addresses)


@admin.register(Office)
class OfficeAdmin(RefusesStaleForms):
    form = OfficeForm
    list_display = ["name", "kind", "phone", "email", "pages", "active"]
    list_filter = ["active"]
    search_fields = ["name", "kind", "addresses"]
    actions = ["find_again"]
    readonly_fields = ["set_by_editors"]
    formfield_overrides = {models.URLField: {"widget": UnfoldAdminURLInputWidget, "assume_scheme": "https"}}
    fieldsets = [
        (
            None,
            {
                "fields": ["name", "kind", "url", "addresses", "active"],
                "description": "Answers on an office's subjects come from its own pages first. Offices "
                "are found on the site after each crawl. A field that you change stays as you set it.",
            },
        ),
        ("How to reach it", {"fields": ["phone", "email", "location", "hours", "set_by_editors"]}),
    ]

    @admin.display(description="Pages")
    def pages(self, office: Office) -> int:
        return documents_below(office.keys).count()

    @admin.display(description="Set by editors")
    def set_by_editors(self, office: Office) -> str:
        names = (Office._meta.get_field(name).verbose_name for name in office.corrected)  # type: ignore[union-attr]
        return ", ".join(map(str, names)) or "Nothing"

    def save_model(self, request: HttpRequest, obj: Office, form: Any, change: bool) -> None:
        fields = {field.name for field in Office._meta.fields}
        obj.corrected = sorted({*obj.corrected, *fields.intersection(form.changed_data)})
        obj.save()
        transaction.on_commit(Survey.ask_for_another)

    def has_delete_permission(self, request: HttpRequest, obj: Office | None = None) -> bool:
        """A deleted office would be found again. Switching it off lasts."""
        return False

    @admin.action(description="Forget corrections, and read from the site again", permissions=["change"])
    def find_again(self, request: HttpRequest, queryset: models.QuerySet[Office]) -> None:
        for office in queryset:
            self.log_change(request, office, "Forgot the corrections.")
        queryset.update(corrected=[])
        Survey.ask_for_another()
        self.message_user(request, "They will be read from the site again in a moment.")
