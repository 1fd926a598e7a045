"""A student sends a question to an office."""

from django.db import transaction

from campus.models import Office
from chat import answering, conversations, limits
from chat.clients import Client
from chat.limits import RefusedError
from chat.models import Conversation
from chat.safety.redaction import redact
from chat.safety.urgency import Urgency, judge
from corpus.language import detection
from corpus.markup import tidy
from helpdesk import queue
from helpdesk.cards import office_called
from helpdesk.models import Handoff


def send(client: Client, conversation: str, message: str, office: str = "", email: str = "") -> Handoff:
    """`conversation` is its token. Sending the same again changes nothing but the address."""
    message = tidy(message).strip()
    if not message:
        raise RefusedError("The message is empty.", 400)
    # A queue is no place for an emergency: the contacts come at once, as if it had been said in the chat.
    if judge(message).urgency == Urgency.URGENT:
        answering.ask(message, conversation, client)
    chosen = office_called(office)
    if office and not chosen:
        raise RefusedError("There is no such office.", 400)
    with transaction.atomic():
        if not (found := conversations.resume(conversation, client.visitor)):
            raise RefusedError("There is no such conversation. It may have been deleted.", 404)
        handoff = Handoff(conversation=found, message=redact(message), email=email)
        handoff.office = chosen or _last_office(found) or office_called(client.office)
        waiting = found.handoffs.filter(state=Handoff.State.WAITING)
        if same := waiting.filter(message=handoff.message, office=handoff.office).first():
            same.email = email or same.email
            same.save(update_fields=["email"])
            return same
        limits.count("handoffs", client)
        handoff.language = detection.detect(message)
        queue.receive(handoff)
    return handoff


def _last_office(conversation: Conversation) -> Office | None:
    latest = conversation.answers.exclude(office=None).order_by("created_at").last()
    return latest.office if latest else None
