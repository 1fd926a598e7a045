"""Judges a sample of the answers that students got."""

import logging
from datetime import timedelta
from http.client import HTTPException
from uuid import UUID

from django.conf import settings
from django.db import IntegrityError
from django.utils import timezone

from campus.models import Profile
from chat.models import Answer, DailyUsage, Mode, Status
from chat.providers import ProviderError, is_configured

from . import langfuse
from .judging import judge
from .models import LiveScore

logger = logging.getLogger(__name__)

BATCH = 20
RECENT = timedelta(days=1)
# The rest of the day's dollars are left for students.
BUDGET_SHARE = 0.8


def score_sample() -> None:
    share = settings.BRONCOBOT_SCORED_SHARE
    if share <= 0 or not is_configured():
        return
    sample = Answer.objects.filter(
        status=Status.ANSWERED,
        created_at__gte=timezone.now() - RECENT,
        public_id__lte=UUID(int=min(int(share * 2**128), 2**128 - 1)),  # the id is random
        score=None,
    ).exclude(mode=Mode.CURATED)
    for answer in sample.order_by("-created_at")[:BATCH]:
        if not _has_budget():
            return
        context = [source["passage"] for source in answer.sources]
        try:
            scores = judge(answer.query or answer.question, answer.text, context, budgeted=True)
            LiveScore.objects.create(answer=answer, **scores)
        except ProviderError:  # logged by the provider; the next round tries again
            return
        except IntegrityError:  # the student has just deleted the conversation
            continue


def send_scores() -> None:
    if not langfuse.is_configured():
        return
    unsent = LiveScore.objects.filter(sent=False, created_at__gte=timezone.now() - RECENT)
    for score in unsent.exclude(answer__trace_id="").select_related("answer"):
        try:
            for name in ("faithfulness", "relevancy"):
                if (value := getattr(score, name)) is not None:
                    langfuse.send_score(score.answer.trace_id, name, value)
        except (OSError, HTTPException) as error:
            logger.warning("Langfuse did not take the scores: %s", error)
            return
        unsent.filter(pk=score.pk).update(sent=True)


def _has_budget() -> bool:
    today = DailyUsage.objects.filter(day=Profile.current().now().date())
    return (today.values_list("dollars", flat=True).first() or 0) < BUDGET_SHARE * settings.LLM_DAILY_DOLLARS
