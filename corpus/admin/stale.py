"""Refuses a form that was opened before someone else saved the same row."""

from typing import Any

from django import forms
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Model
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from unfold.admin import ModelAdmin

from corpus import differences

OPENED = "opened_as"


def refusal(editor: object, changes: str) -> forms.ValidationError:
    text = (
        "<p><strong>Nothing was saved: {} changed this after you opened it.</strong></p>{}"
        "<p>Your version is still below. Work their change into it, then save again.</p>"
    )
    return forms.ValidationError(format_html(text, editor or "someone", changes))


class RefusesStaleForms(ModelAdmin):
    """The form carries the values that it was opened with, so the model needs no field for this."""

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        form = super().get_form(request, obj, change, **kwargs)
        return type(form.__name__, (_CheckedForm, form), {}) if obj else form

    def render_change_form(self, request: HttpRequest, context: dict, *args: Any, **kwargs: Any) -> Any:
        # Outside the fieldsets, which belong to each admin.
        if isinstance(form := context["adminform"].form, _CheckedForm):
            context["opened_as"] = form.opened_as
        return super().render_change_form(request, context, *args, **kwargs)


class _CheckedForm(forms.ModelForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.stored = self._values(self.instance)

    @property
    def opened_as(self) -> SafeString:
        """Hidden inputs. A form that comes back for any reason has shown every change up to now."""
        inputs = ((OPENED, name, value) for name, value in self.stored.items())
        return format_html_join("", '<input type="hidden" name="{}-{}" value="{}">', inputs)

    def full_clean(self) -> None:
        super().full_clean()
        if not self.is_bound:
            return
        # Locked until the admin's transaction ends, so of two saves at once the second sees the first.
        row = type(self.instance)._base_manager.select_for_update().get(pk=self.instance.pk)
        self.stored = self._values(row)
        changes = [
            (self[name].label, differences.as_html(opened, now))
            for name, now in self.stored.items()
            if (opened := self.data.get(f"{OPENED}-{name}", now)).splitlines() != now.splitlines()
        ]
        if changes:
            self.add_error(None, refusal(_last_editor(row), format_html_join("", "<p>{}</p>{}", changes)))

    def _values(self, row: Model) -> dict[str, str]:
        values = forms.model_to_dict(row, list(self.fields))
        return {name: "" if value is None else str(value) for name, value in values.items()}


def _last_editor(row: Model) -> str | None:
    entries = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(row), object_id=row.pk)
    return entries.order_by("pk").values_list("user__username", flat=True).last()
