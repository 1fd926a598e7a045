from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path

from campus.models import Profile
from chat.models import CuratedAnswer
from chat.standards.standard import standards
from corpus.admin.screens import within_reach
from corpus.admin.stale import RefusesStaleForms
from helpdesk.models import StaffReply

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
        initial = super().get_changeform_initial_data(request) | _from_reply(request)
        if found := entry(request.GET.get("standard", ""), Profile.current().now().date()):
            answer, urls = next(iter(deciding.offers(found)), ("", []))
            return {
                "answer": answer,
                "source_urls": "\n".join(urls),
                "owner": deciding.owner_of(found),
                **initial,
            }
        return initial

    def save_model(self, request: Any, obj: CuratedAnswer, form: Any, change: bool) -> None:
        standard = standards().get(obj.standard)
        is_newly_filed = not change or obj.standard != form.initial["standard"]
        if standard and is_newly_filed and not request.reach.has_kind(standard.office):
            raise PermissionDenied(f"Nothing was saved: “{standard.asks}” is another office's question.")
        if not (obj.office or standard):
            obj.office = next(iter(request.reach.kinds), "")
        obj.owner_is_public = obj.is_filed = True
        deciding.confirm(obj)


def _from_reply(request: HttpRequest) -> dict[str, Any]:
    """What staff wrote to one student, for the editor to make fit for all."""
    number = request.GET.get("reply", "")[:18]
    replies = within_reach(request, StaffReply.objects.filter(pk=int(number) if number.isdecimal() else 0))
    if not (request.user.has_perm("helpdesk.view_handoff") and (reply := replies.first())):
        return {}
    office = reply.handoff.office
    return {
        "examples": reply.handoff.message.splitlines()[0],
        "answer": reply.text,
        "owner": reply.signed,
        "office": office.kind if office else "",
    }
