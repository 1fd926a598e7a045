"""What a student can do with a stored conversation."""

from uuid import UUID

from django.db import transaction
from django.utils import timezone

from chat.safety.redaction import redact
from corpus.markup import tidy

from .limits import RefusedError
from .models import Answer, Conversation, Feedback


def rename(conversation: Conversation, title: str) -> None:
    conversation.title = " ".join(redact(tidy(title)).split())[:100]
    Conversation.objects.filter(pk=conversation.pk).update(title=conversation.title)


@transaction.atomic
def vote(answer_id: UUID, helpful: bool, comment: str = "") -> Feedback:
    """A second vote replaces the first."""
    answer = Answer.objects.select_for_update().only("pk").filter(public_id=answer_id).first()
    if not answer:
        raise RefusedError("There is no such answer.", 404)
    values = {"helpful": helpful, "comment": redact(tidy(comment)), "created_at": timezone.now()}
    return Feedback.objects.update_or_create(answer=answer, defaults=values)[0]
