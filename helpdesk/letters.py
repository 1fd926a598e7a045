"""What each mail says. None holds a word that a visitor typed: each is a link to a page."""

from uuid import UUID

from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext

from campus.models import Profile

from . import mail
from .models import AlertRecipient, Handoff, StaffReply
from .staff import staff_of


def tell_office(handoff: Handoff) -> None:
    if not (handoff.office and (staff := staff_of(handoff.office))):
        return
    _tell_staff(
        handoff,
        f"request {handoff.pk} for office {handoff.office.pk}",
        [handoff.office.email, *(user.email for user in staff)],
        f"A student has a question for {handoff.office}",
    )


def tell_assignee(handoff: Handoff) -> None:
    if handoff.assignee:
        subject = "A student's question was assigned to you"
        _tell_staff(handoff, f"request {handoff.pk} assigned", [handoff.assignee.email], subject)


def _tell_staff(handoff: Handoff, occasion: str, addresses: list[str], subject: str) -> None:
    link = mail.link(reverse("admin:helpdesk_handoff_change", args=[handoff.pk]))
    body = f"{subject}. Read it and reply in {Profile.current().assistant_name}:\n\n{link}\n"
    mail.queue(occasion, handoff.conversation_id, addresses, f"{subject} (request {handoff.pk})", body)


def tell_student(reply: StaffReply) -> None:
    handoff, profile = reply.handoff, Profile.current()
    values = {
        "office": reply.signed,
        "assistant": profile.assistant_name,
        "link": mail.link(reverse("handoff-replies", args=[handoff.public_id])),
    }
    with translation.override(handoff.language):
        subject = gettext("%(office)s has replied to your question") % values
        body = gettext(
            "%(office)s has replied to the question that you sent through %(assistant)s:\n\n%(link)s\n\n"
            "If you sent no question, someone gave this address by mistake, and you can ignore this mail."
        )
    mail.queue(f"reply {reply.pk}", handoff.conversation_id, [handoff.email], subject, body % values)


def alert(conversation_id: int, answer_id: UUID) -> None:
    """Of an urgent message, at most once an hour for one conversation."""
    if not mail.is_set_up():
        return
    link = mail.link(reverse("analytics_entry", args=[answer_id]))
    mail.queue(
        f"urgent {conversation_id} {timezone.now():%Y-%m-%d %H}",
        conversation_id,
        AlertRecipient.objects.values_list("email", flat=True),
        f"An urgent message was sent to {Profile.current().assistant_name}",
        f"A visitor's message was taken for an emergency:\n\n{link}\n\n"
        "They were given the emergency contacts. They were not told that anyone would read it.\n",
    )
