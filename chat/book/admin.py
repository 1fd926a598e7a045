from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path

from campus.models import Profile
from chat.models import CuratedAnswer
from corpus.admin.stale import RefusesStaleForms

from . import deciding, screen
from .entries import entry
from .forms import AnswerForm
from .review import review


@admin.register(CuratedAnswer)
class CuratedAnswerAdmin(RefusesStaleForms):
    form = AnswerForm
    readonly_fields = ["held_because"]

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view
        return [
            path("<slug:key>/decide/", view(screen.decide), name="chat_book_decide"),
            path("<slug:key>/passages/", view(screen.passages), name="chat_book_passages"),
            *super().get_urls(),
        ]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return screen.book(request)

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        if obj:
            review(obj)
        return ["held_because"] * bool(obj and obj.problem) + AnswerForm.Meta.fields

    @admin.display()
    def held_because(self, curated: CuratedAnswer) -> str:
        return f"{curated.problem} Saving puts it back in use."

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        """A correction starts from the draft."""
        initial = super().get_changeform_initial_data(request)
        if found := entry(request.GET.get("standard", ""), Profile.current().now().date()):
            answer, urls = next(iter(deciding.offers(found)), ("", []))
            return {
                "answer": answer,
                "source_urls": "\n".join(urls),
                "owner": deciding.owner_of(found),
                **initial,
            }
        return initial

    def save_model(self, request: HttpRequest, obj: CuratedAnswer, form: Any, change: bool) -> None:
        obj.owner_is_public = obj.is_filed = True
        deciding.confirm(obj)
