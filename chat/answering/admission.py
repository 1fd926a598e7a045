"""Letting in a message that is no emergency: within the limits? → redact → store."""

from django.conf import settings
from django.db import transaction

from campus.models import Profile
from chat import conversations, limits, smalltalk, storage
from chat.clients import Client
from chat.limits import RefusedError
from chat.models import Answer, Conversation, Status
from chat.safety import contacts
from chat.safety.redaction import redact
from chat.safety.urgency import Urgency
from helpdesk.cards import office_called

from .turn import Exchange, Turn


def admit(message: str, urgency: Urgency, token: str, client: Client | None) -> Turn:
    """Store the question as a running answer, or refuse it."""
    profile = Profile.current()
    contacts.current()  # for whatever goes wrong from here on
    answer, visitor = Answer(question=redact(message)), client.visitor if client else ""
    with storage.watched():
        if client:
            pleasantry, rest = smalltalk.split(message)
            with limits.tallied():
                limits.count("greeting" if pleasantry and not rest else "chat", client)
        with transaction.atomic():
            conversation = conversations.resume(token, visitor)
            if token and not conversation:
                raise RefusedError("There is no such conversation. It may have been deleted.", 404)
            earlier = _history(conversation) if conversation else []
            conversations.add(answer, conversation, visitor)
        host = office_called(client.office) if client else None
    return Turn(answer, profile, earlier, urgency, host_office=host, client=client, is_first=not conversation)


def _history(conversation: Conversation) -> list[Exchange]:
    """The latest exchanges: one more than the cap, if it has been passed."""
    # What a student said in an emergency is not passed on to a provider later.
    past = conversation.answers.exclude(status__in=[Status.URGENT, Status.RUNNING, Status.ERROR])
    latest = past.order_by("-created_at").values_list("question", "text", "status", "understood", "sources")
    return [Exchange(*row) for row in latest[: settings.LLM_HISTORY + 1]][::-1]
