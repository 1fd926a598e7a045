"""/chat. Every form here works without JavaScript; the script fetches the same templates."""

from collections.abc import Callable
from functools import wraps
from operator import attrgetter
from typing import Any
from uuid import UUID

from django.db import connection
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campus.models import Office, Profile
from chat import answering, conversations, handoffs, limits
from chat.book.cards import card_of, cards
from chat.clients import VISITOR_HEADER, Client, remember, welcome
from chat.limits import RefusedError
from chat.models import Answer, Conversation, Status
from chat.serializers import HandoffRequestSerializer
from chat.workers import spawn
from helpdesk.cards import office_called
from helpdesk.models import StaffReply

from .dates import DatedItem
from .language import in_language_of

MOST_LISTED = 100
MAX_COMMENT_CHARS = 2000


def explaining_refusals(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Shows a refusal on the chat page, with the student's question still in its box."""

    @wraps(view)
    def explained(request: HttpRequest, **route: Any) -> HttpResponse:
        try:
            return view(request, **route)
        except RefusedError as refusal:
            conversation = _own(request).filter(token=route.get("token", "")).first()
            response = _page(request, conversation, refusal=refusal, draft=request.POST.get("message", ""))
            response.status_code = refusal.status
            if refusal.retry_after:
                response["Retry-After"] = refusal.retry_after
            return response

    return explained


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@explaining_refusals
def chat(request: HttpRequest, token: str = "") -> HttpResponse:
    if request.method != "POST":
        return _page(request, get_object_or_404(_own(request), token=token) if token else None)
    message = request.POST.get("message", "").replace("\r\n", "\n")  # as the browser counted its length
    answer = answering.ask(message, token, welcome(request))
    if not answer.pk:  # an emergency is answered even when it cannot be stored
        return render(None, "pages/urgent.html", {"answer": answer})
    response = _back_to(answer)
    remember(request, response)
    return response


@never_cache
@require_safe
def reply(request: HttpRequest, answer_id: UUID) -> HttpResponse:
    """One answer's HTML, with status 202 until it is finished."""
    conversations.close_abandoned(Answer.objects.filter(public_id=answer_id))
    answer = get_object_or_404(Answer, public_id=answer_id, conversation__in=_own(request))
    context = {"answer": answer, "conversation": answer.conversation, "campus": Profile.current()}
    with in_language_of(request, answer):
        return render(
            request, "pages/chat/reply.html", context, status=202 if answer.status == Status.RUNNING else 200
        )


@require_POST
@explaining_refusals
def vote(request: HttpRequest, answer_id: UUID) -> HttpResponse:
    answer = get_object_or_404(Answer, public_id=answer_id, conversation__in=_own(request))
    limits.count("feedback", Client.of(request))
    sent = answer.feedback.comment if hasattr(answer, "feedback") else ""  # a thumb alone keeps it
    comment = request.POST.get("comment", sent)[:MAX_COMMENT_CHARS]
    conversations.vote(answer_id, Client.of(request), request.POST.get("helpful") == "true", comment)
    return _back_to(answer)


@require_POST
@explaining_refusals
def hand_off(request: HttpRequest, token: str) -> HttpResponse:
    get_object_or_404(_own(request), token=token)
    form = HandoffRequestSerializer(data=request.POST.dict() | {"conversation": token})
    if not request.POST.get("agree"):
        raise RefusedError("Nothing was sent. Tick the box to agree to share the conversation.", 400)
    if not form.is_valid():
        raise RefusedError("Nothing was sent. Check the message and the e-mail address.", 400)
    connection.close()  # back to the pool, since other threads do the work
    handoff, emergency = spawn(handoffs.send(Client.of(request), **form.validated_data)).result()
    if emergency:
        return _page(request, handoff.conversation, in_emergency=True)
    return redirect(reverse("conversation", args=[token], fragment=f"request-{handoff.public_id}"))


@require_POST
def rename(request: HttpRequest, token: str) -> HttpResponse:
    conversation = get_object_or_404(_own(request), token=token)
    if title := request.POST.get("title", "").strip():
        conversations.rename(conversation, title[:MAX_COMMENT_CHARS])
    return redirect("conversation", token)


@require_POST
def delete(request: HttpRequest, token: str) -> HttpResponse:
    get_object_or_404(_own(request), token=token).delete()
    return redirect("chat")


@require_safe
def calendar(request: HttpRequest, answer_id: UUID, card: int, item: int) -> HttpResponse:
    """Needs no visitor key, which a link in the widget cannot send. It reveals only a campus date."""
    answer = get_object_or_404(Answer, public_id=answer_id)
    try:
        dated = DatedItem.of(answer.cards[card]["items"][item], Profile.current().zone)
    except LookupError:
        raise Http404 from None
    disposition = content_disposition_header(True, f"{slugify(dated.title)[:60] or 'event'}.ics")
    return HttpResponse(
        dated.as_ics(), "text/calendar; charset=utf-8", headers={"Content-Disposition": disposition}
    )


def blank_chat(office: Office | None = None) -> dict[str, Any]:
    leading = card_of(office, Profile.current().now().date()) if office else []
    return {"categories": [*leading, *cards()], "max_message": answering.MAX_MESSAGE_CHARS}


def _page(request: HttpRequest, conversation: Conversation | None, **extra: Any) -> HttpResponse:
    answers = conversation.answers.select_related("feedback") if conversation else Answer.objects.none()
    conversations.close_abandoned(answers)
    context = {
        "conversation": conversation,
        "conversations": Conversation.objects.of(welcome(request).visitor)[:MOST_LISTED],
        "thread": _thread(conversation, answers) if conversation else [],
    }
    host = None if conversation else office_called(Client.of(request).office)
    with in_language_of(request, answers.order_by("created_at").last()):
        response = render(request, "pages/chat/page.html", blank_chat(host) | context | extra)
    if VISITOR_HEADER not in request.headers:
        remember(request, response)
    return response


def _thread(conversation: Conversation, answers: QuerySet[Answer]) -> list[tuple[str, Any]]:
    """Answers, requests to an office and staff's replies in their order, each with its kind."""
    replies = StaffReply.objects.filter(handoff__conversation=conversation).select_related("handoff")
    rows = sorted([*answers, *conversation.handoffs.all(), *replies], key=attrgetter("created_at"))
    return [(type(row).__name__, row) for row in rows]


def _own(request: HttpRequest) -> QuerySet[Conversation]:
    return Conversation.objects.of(Client.of(request).visitor)


def _back_to(answer: Answer) -> HttpResponse:
    assert answer.conversation
    return redirect(
        reverse("conversation", args=[answer.conversation.token], fragment=f"turn-{answer.public_id}")
    )
