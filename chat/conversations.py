"""What a student can do with a stored conversation."""

from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Now
from django.utils import timezone
from django.utils.text import Truncator

from chat.safety import contacts
from chat.safety.redaction import redact
from corpus.markup import tidy

from .clients import Client, keyed_hash
from .limits import RefusedError
from .models import Answer, Conversation, Feedback, Status
from .rendering import links_in

TITLE_CHARS = 60
ABANDONED_AFTER = timedelta(seconds=8)


def resume(token: str, visitor: str) -> Conversation | None:
    """Locked until the transaction ends."""
    if not token:
        return None
    return Conversation.objects.open_to(visitor).select_for_update().filter(token=tidy(token)).first()


def add(answer: Answer, conversation: Conversation | None, visitor: str) -> None:
    """Store the answer in this conversation, or in a new one."""
    title = Truncator(" ".join(answer.question.split())).chars(TITLE_CHARS)
    answer.conversation = conversation or Conversation(visitor=visitor, title=title)
    answer.conversation.updated_at = timezone.now()
    answer.conversation.save()
    answer.save()


def close_abandoned(answers: QuerySet[Answer]) -> None:
    """End those whose process has died."""
    abandoned = answers.filter(status=Status.RUNNING, alive_at__lt=Now() - ABANDONED_AFTER)
    if abandoned.exists():
        contacts.current()
        text = f"The server stopped before it could answer. Please try again.\n\n{contacts.every_number()}"
        abandoned.filter(stop_requested=True).update(status=Status.STOPPED)
        abandoned.update(status=Status.ERROR, text=text, links=links_in(text), sources=[])


def rename(conversation: Conversation, title: str) -> None:
    conversation.title = " ".join(redact(tidy(title)).split())[:100]
    Conversation.objects.filter(pk=conversation.pk).update(title=conversation.title)


@transaction.atomic
def vote(answer_id: UUID, client: Client, helpful: bool, comment: str = "") -> Feedback:
    """A second vote replaces the first. Only the one who asked may vote, as far as that can be known."""
    own = Answer.objects.filter(conversation__in=Conversation.objects.open_to(client.visitor))
    answer = own.select_for_update().only("conversation").filter(public_id=answer_id).first()
    if not answer:
        raise RefusedError("There is no such answer.", 404)
    # A conversation begun with no visitor key has no owner, so there the vote belongs to its first voter.
    voter = keyed_hash(f"{answer_id} {client.visitor or client.network}")
    others = Feedback.objects.filter(answer=answer, answer__conversation__visitor="")
    if others.exclude(voter__in=["", voter]).exists():
        raise RefusedError("Someone else has voted on this answer.", 403)
    values = {
        "helpful": helpful,
        "comment": redact(tidy(comment)),
        "created_at": timezone.now(),
        "voter": voter,
    }
    return Feedback.objects.update_or_create(answer=answer, defaults=values)[0]
