"""The offices' queue, and the page of one request."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth.models import User
from django.core.exceptions import BadRequest, PermissionDenied
from django.db.models import Case, F, Q, QuerySet, When
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.decorators import method_decorator
from django.utils.text import Truncator
from django.utils.timesince import timesince
from unfold.decorators import display
from unfold.widgets import UnfoldAdminSelectWidget, UnfoldAdminTextareaWidget

from corpus.admin.screens import ReadOnlyAdmin, needs, screen
from helpdesk import mail, queue
from helpdesk.models import READ_URGENT, Handoff
from helpdesk.staff import responders, staff_of, staffed_offices

State = Handoff.State
COLOURS = {State.WAITING: "warning", State.ANSWERED: "success"}
TURNS_SHOWN = 50


class HandlingForm(forms.Form):
    """Each button needs one of the fields at most."""

    text = forms.CharField(
        label="Your reply", required=False, max_length=4000, widget=UnfoldAdminTextareaWidget({"rows": 5})
    )
    assignee: forms.ModelChoiceField = forms.ModelChoiceField(
        None, required=False, label="Assigned to", empty_label="Nobody", widget=UnfoldAdminSelectWidget
    )
    office: forms.ModelChoiceField = forms.ModelChoiceField(
        None, required=False, label="Move to", empty_label="Choose an office", widget=UnfoldAdminSelectWidget
    )
    NEEDED = {"reply": "text", "reply_and_close": "text", "move": "office"}

    def __init__(self, handoff: Handoff, data: Any) -> None:
        super().__init__(data, initial={"assignee": handoff.assignee})
        fields: Any = self.fields
        may_open = Q(pk__in=staff_of(handoff.office)) | Q(memberships=None) | Q(is_superuser=True)
        fields["assignee"].queryset = responders().filter(may_open).distinct().order_by("username")
        fields["office"].queryset = staffed_offices().filter(~Q(pk=handoff.office_id))
        if needed := self.NEEDED.get(self.data.get("do", "")):
            fields[needed].required = True


class AssigneeFilter(admin.SimpleListFilter):
    title = parameter_name = "assigned"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("me", "To me"), ("nobody", "To nobody")]

    def queryset(self, request: Any, queryset: QuerySet[Handoff]) -> QuerySet[Handoff]:
        if not self.value():
            return queryset
        return queryset.filter(assignee=request.user if self.value() == "me" else None)


@admin.register(Handoff)
class HandoffAdmin(ReadOnlyAdmin):
    list_display = ["question", "office", "status", "waited", "assignee"]
    list_filter = ["state", AssigneeFilter, ("office", admin.RelatedOnlyFieldListFilter)]
    list_select_related = ["office", "assignee"]
    search_fields = ["message"]

    def get_ordering(self, request: HttpRequest) -> Any:
        """The longest wait first, then the rest from the newest."""
        return [Case(When(state=State.WAITING, then=F("created_at"))).asc(nulls_last=True), "-created_at"]

    @display(description="Question")
    def question(self, handoff: Handoff) -> str:
        return Truncator(handoff.message).chars(90)

    @display(description="State", label=COLOURS)
    def status(self, handoff: Handoff) -> tuple[str, str]:
        return handoff.state, handoff.get_state_display()

    @display(description="Waited", ordering="created_at")
    def waited(self, handoff: Handoff) -> str:
        return timesince(handoff.created_at, handoff.handled_at)

    @method_decorator(needs("helpdesk.view_handoff"))
    def change_view(self, request: Any, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        if not (handoff := self.get_object(request, object_id)):
            raise Http404
        form = HandlingForm(handoff, request.POST or None)
        if form.is_valid():
            if not request.user.has_perm("helpdesk.change_handoff"):
                raise PermissionDenied
            said = _act(request.POST.get("do", ""), handoff, request.user, form.cleaned_data)
            self.log_change(request, handoff, said)
            self.message_user(request, said)
            still_ours = self.get_object(request, object_id)
            return redirect(request.path if still_ours else "admin:helpdesk_handoff_changelist")
        # The student agreed to share what had been said by then.
        shared = handoff.conversation.answers.filter(created_at__lte=handoff.created_at)
        if not request.user.has_perm(READ_URGENT):
            shared = shared.exclude(status="urgent")
        context = {
            "handoff": handoff,
            "form": form,
            "colour": COLOURS.get(handoff.state),
            "waited": self.waited(handoff),
            "turns": list(shared.order_by("-created_at")[:TURNS_SHOWN])[::-1],
            "is_mailed": handoff.email and mail.is_set_up(),
        }
        return screen(request, "helpdesk/handoff", str(handoff), context)


def _act(action: str, handoff: Handoff, user: User, given: dict[str, Any]) -> str:
    match action:
        case "reply" | "reply_and_close":
            queue.reply(handoff, user, given["text"], close=action != "reply")
            return "Replied." if action == "reply" else "Replied and closed."
        case "assign":
            queue.assign(handoff, given["assignee"], user)
            return f"Assigned to {given['assignee'] or 'nobody'}."
        case "move":
            queue.move(handoff, given["office"])
            return f"Moved to {given['office']}."
        case "close":
            queue.close(handoff)
            return "Closed."
        case "reopen":
            queue.reopen(handoff)
            return "Reopened."
    raise BadRequest("No such action.")
