"""A student sends a question to an office."""

from dataclasses import replace
from typing import NamedTuple

from django.db import transaction

from campus.models import Office
from chat import answering, conversations, limits
from chat.clients import Client
from chat.limits import RefusedError
from chat.models import Conversation
from chat.safety import contacts
from chat.safety.redaction import redact
from chat.safety.triage import verdict_on
from chat.safety.urgency import Urgency
from chat.workers import quick
from corpus.language import detection
from corpus.markup import tidy
from helpdesk import queue
from helpdesk.cards import office_called
from helpdesk.models import Handoff


class Sent(NamedTuple):
    handoff: Handoff
    emergency: str
    """The emergency numbers, if the message was an urgent one."""


async def send(client: Client, conversation: str, message: str, office: str = "", email: str = "") -> Sent:
    """`conversation` is its token. Sending the same again changes nothing but the address."""
    message = tidy(message).strip()
    if not message:
        raise RefusedError("The message is empty.", 400)
    handoff, emergency = Handoff(email=email, language=detection.detect(message)), ""
    try:
        # A queue is no place for an emergency, so it is also answered as if it had been said in the chat.
        if (await verdict_on(message, client)).urgency == Urgency.URGENT:
            emergency = contacts.every_number(handoff.language, linked=False)
            await answering.receive(message, conversation, client)
        handoff.message = redact(message)
        return Sent(await quick(_store, handoff, client, conversation, office), emergency)
    except RefusedError as refusal:
        raise replace(refusal, message=f"{refusal.message} {emergency}".strip()) from None


@transaction.atomic
def _store(handoff: Handoff, client: Client, token: str, office: str) -> Handoff:
    chosen = office_called(office)
    if office and not chosen:
        raise RefusedError("There is no such office.", 400)
    if not (conversation := conversations.resume(token, client.visitor)):
        raise RefusedError("There is no such conversation. It may have been deleted.", 404)
    handoff.conversation = conversation
    handoff.office = chosen or _last_office(conversation) or office_called(client.office)
    waiting = conversation.handoffs.filter(state=Handoff.State.WAITING)
    if same := waiting.filter(message=handoff.message, office=handoff.office).first():
        same.email = handoff.email or same.email
        same.save(update_fields=["email"])
        return same
    limits.count("handoffs", client)
    queue.receive(handoff)
    return handoff


def _last_office(conversation: Conversation) -> Office | None:
    latest = conversation.answers.exclude(office=None).order_by("created_at").last()
    return latest.office if latest else None
