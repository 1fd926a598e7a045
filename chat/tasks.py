from datetime import timedelta

from celery import shared_task
from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from corpus.locks import if_free, is_held

from . import drafting
from .conversations import close_abandoned
from .models import Answer, Conversation, RecentRequests, TurnedAway

FORGETTING = "forget old conversations"
BATCH = 500
TASK_SECONDS = 20


def tick() -> None:
    now = timezone.now()
    close_abandoned(Answer.objects.all())
    TurnedAway.objects.filter(hour__lt=now - timedelta(days=1)).delete()
    RecentRequests.objects.filter(expires_at__lt=now).delete()
    if _old_conversations().exists() and not is_held(FORGETTING):
        forget_old_conversations.delay()
    if not is_held(drafting.LOCK) and pending():
        draft_the_book.delay()


def pending() -> int:
    return drafting.pending()


@shared_task
def draft_the_book() -> None:
    with if_free(drafting.LOCK) as ours:
        has_more = ours and drafting.work(TASK_SECONDS)
    if has_more:
        draft_the_book.delay()


@shared_task
def forget_old_conversations() -> None:
    with if_free(FORGETTING) as ours:
        if ours:
            Conversation.objects.filter(
                pk__in=list(_old_conversations().values_list("pk", flat=True)[:BATCH])
            ).delete()


def _old_conversations() -> QuerySet[Conversation]:
    kept_since = timezone.now() - timedelta(days=settings.BRONCOBOT_RETENTION_DAYS)
    return Conversation.objects.filter(updated_at__lt=kept_since)
