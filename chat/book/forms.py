from itertools import groupby
from typing import Any

from django import forms
from django.urls import reverse
from django.utils.html import format_html
from unfold.widgets import UnfoldAdminSelectWidget

from campus.models import OfficeKind, Profile
from chat.models import CuratedAnswer
from chat.models.editorial import lines
from chat.standards.standard import standards

from . import finding

OFFICES = {**dict(OfficeKind.choices), "": "General"}


def _choices() -> list[tuple[str, Any]]:
    by_office = groupby(standards().values(), lambda standard: standard.office)
    groups = [(str(OFFICES[office]), [(one.id, one.asks) for one in group]) for office, group in by_office]
    return [("", "A question of our own"), *groups]


class AnswerForm(forms.ModelForm):
    standard = forms.ChoiceField(
        label="Standard question",
        choices=_choices,
        required=False,
        widget=UnfoldAdminSelectWidget,
        help_text="A new answer whose wordings plainly mean a standard question is filed under it.",
    )

    class Meta:
        model = CuratedAnswer
        fields = [
            "standard",
            "question",
            "answer",
            "owner",
            "source_urls",
            "examples",
            "office",
            "expires_on",
            "off",
        ]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, rows in (("answer", 7), ("source_urls", 2), ("examples", 3)):
            if name in self.fields:
                self.fields[name].widget.attrs["rows"] = rows

    def clean(self) -> dict[str, Any]:
        super().clean()
        data, profile = self.cleaned_data, Profile.current()
        wordings = lines(f"{data.get('question', '')}\n{data.get('examples', '')}")
        if not data.get("standard") and not self.instance.is_filed:
            standard = finding.standard_for(wordings, profile.names)
            data["standard"] = standard.id if standard else ""
        if not wordings and not data.get("standard"):
            raise forms.ValidationError("Choose a standard question, or give the question's wording.")
        others = CuratedAnswer.objects.exclude(pk=self.instance.pk)
        other = others.filter(standard=data["standard"]).first() if data.get("standard") else None
        twin = (
            None
            if data.get("off")
            else finding.twin_of(wordings, self.instance.pk, profile.now().date(), profile.names)
        )
        if other := other or (twin.curated if twin else None):
            link = reverse("admin:chat_curatedanswer_change", args=[other.pk])
            text = 'The entry <a class="text-link" href="{}">{}</a> has this question. Change that.'
            raise forms.ValidationError(format_html(text, link, other))
        return data
