"""What happens to a request. Each change and the mail about it are stored together."""

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models.functions import Coalesce, Now
from django.utils import timezone

from campus.models import Office, Profile

from . import letters
from .models import Handoff, StaffReply


@transaction.atomic
def receive(handoff: Handoff) -> None:
    handoff.save()
    _keep_conversation(handoff)
    letters.tell_office(handoff)


@transaction.atomic
def reply(handoff: Handoff, author: User, text: str, close: bool = False) -> None:
    _keep_conversation(handoff)  # its row lock also puts a double click in order
    _handle(handoff, Handoff.State.CLOSED if close else Handoff.State.ANSWERED)
    Handoff.objects.filter(pk=handoff.pk, assignee=None).update(assignee=author)
    if not handoff.replies.filter(text=text).exists():
        signed = handoff.office.name if handoff.office else Profile.current().name
        letters.tell_student(
            StaffReply.objects.create(handoff=handoff, author=author, signed=signed, text=text)
        )


@transaction.atomic
def assign(handoff: Handoff, assignee: User | None, by: User) -> None:
    handoff.assignee = assignee
    handoff.save(update_fields=["assignee"])
    if assignee != by:
        letters.tell_assignee(handoff)


@transaction.atomic
def move(handoff: Handoff, office: Office) -> None:
    handoff.office, handoff.assignee = office, None
    handoff.save(update_fields=["office", "assignee"])
    reopen(handoff)
    letters.tell_office(handoff)


def close(handoff: Handoff) -> None:
    _handle(handoff, Handoff.State.CLOSED)


def reopen(handoff: Handoff) -> None:
    Handoff.objects.filter(pk=handoff.pk).update(state=Handoff.State.WAITING, handled_at=None)


def _handle(handoff: Handoff, state: str) -> None:
    Handoff.objects.filter(pk=handoff.pk).update(state=state, handled_at=Coalesce("handled_at", Now()))


def _keep_conversation(handoff: Handoff) -> None:
    """The retention period runs from a conversation's last message, and this is one."""
    handoff.conversation.updated_at = timezone.now()
    handoff.conversation.save(update_fields=["updated_at"])
