"""Letting a message in: urgent? → within the limits? → redact → store."""

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.text import Truncator

from campus.models import Profile
from chat import limits
from chat.clients import Client
from chat.limits import RefusedError
from chat.models import Answer, Conversation, Status
from chat.safety.redaction import redact
from chat.safety.urgency import Urgency, urgency_of
from corpus.markup import tidy

from .turn import Exchange, Turn

MAX_MESSAGE_CHARS = 2000
TITLE_CHARS = 60


def admit(message: str, token: str = "", client: Client | None = None) -> Turn:
    """Store the question as a running answer, or refuse it. An urgent message is never refused."""
    too_long = len(message) > MAX_MESSAGE_CHARS
    message = tidy(message[: 2 * MAX_MESSAGE_CHARS]).strip()
    if not message:
        raise RefusedError("The message is empty.", 400)
    urgency = urgency_of(message)
    urgent, stored = urgency == Urgency.URGENT, True
    if too_long and not urgent:
        raise RefusedError(f"The message is longer than {MAX_MESSAGE_CHARS:,} characters.", 400)
    if client and urgent:
        try:
            limits.count("urgent", client)
        except RefusedError:
            stored = False  # still answered, but no way to fill the database
    elif client:
        limits.check_load()
        limits.count("chat", client)

    answer = Answer(question=redact(message))
    visitor = client.visitor if client else ""
    with transaction.atomic():
        conversation = _resume(token, visitor)
        if token and not conversation and not urgent:
            raise RefusedError("There is no such conversation. It may have been deleted.", 404)
        earlier = _history(conversation) if conversation else []
        title = Truncator(" ".join(answer.question.split())).chars(TITLE_CHARS)
        answer.conversation = conversation or Conversation(visitor=visitor, title=title)
        if stored:
            answer.conversation.updated_at = timezone.now()
            answer.conversation.save()
            answer.save()
    return Turn(answer, Profile.current(), earlier, urgency, stored)


def _resume(token: str, visitor: str) -> Conversation | None:
    if not token:
        return None
    return Conversation.objects.open_to(visitor).select_for_update().filter(token=tidy(token)).first()


def _history(conversation: Conversation) -> list[Exchange]:
    """The latest exchanges: one more than the cap, if it has been passed."""
    # What a student said in an emergency is not passed on to a provider later.
    past = conversation.answers.exclude(status__in=[Status.URGENT, Status.RUNNING, Status.ERROR])
    latest = past.order_by("-created_at").values_list("question", "text", "status", "understood")
    return [Exchange(*row) for row in latest[: settings.LLM_HISTORY + 1]][::-1]
