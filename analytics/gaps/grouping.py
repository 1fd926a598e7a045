"""Puts each missed question in the gap that means the same."""

import re
from datetime import timedelta

import numpy as np
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from pgvector import HalfVector

from analytics.models import CatchUp, Gap, Miss
from chat import meaning
from chat.book import sameness
from chat.models import Answer, Status

from .rechecking import content_changed_since

UNANSWERED = [Status.NO_ANSWER, Status.UNSURE]
BATCH = 200
NEIGHBOURS = 5
# The cosine at which two questions are worth comparing word by word, and at which they need not be.
NEAR = 0.5
ALIKE = 0.78
# An answer is stored when it is asked, and gets its status up to this much later.
SETTLING = timedelta(minutes=10)


def waiting() -> list[QuerySet[Answer]]:
    loose = Answer.objects.filter(miss=None)
    unanswered = loose.filter(status__in=UNANSWERED)
    if since := CatchUp.current().collected_to:
        unanswered = unanswered.filter(created_at__gte=since)
    return [
        unanswered,
        loose.filter(feedback__helpful=False).exclude(status__in=[Status.URGENT, Status.RUNNING]),
    ]


def collect() -> None:
    started, finished = timezone.now(), True
    for answers in waiting():
        batch = list(answers.only("question", "query", "created_at").order_by("created_at")[:BATCH])
        finished &= len(batch) < BATCH
        for answer in batch:
            _file(answer)
    if finished:
        CatchUp.objects.update(collected_to=started - SETTLING)


def tidy() -> None:
    """Forget votes that were taken back, and gaps whose conversations are gone."""
    Miss.objects.filter(answer__feedback__helpful=True).exclude(answer__status__in=UNANSWERED).delete()
    Gap.objects.filter(misses=None).delete()


def _file(answer: Answer) -> None:
    question = answer.query or answer.question
    vector = meaning.vector(question)
    gap = _gap_for(question, vector) or Gap(meaning=None if vector is None else HalfVector(vector))
    try:
        with transaction.atomic():
            if gap.pk is None:
                gap.due = content_changed_since(answer.created_at)
                gap.save()
            Miss.objects.create(answer=answer, gap=gap, question=question, asked_at=answer.created_at)
    except IntegrityError:  # the student has just deleted the conversation
        return


def _gap_for(question: str, vector: np.ndarray | None) -> Gap | None:
    # A miss after a gap was answered starts a new one: that answer did not serve this student.
    gaps = Gap.objects.exclude(state=Gap.State.ANSWERED).defer("meaning")
    if vector is None:
        return gaps.filter(misses__question__iexact=question).first()
    nearest = _nearest(gaps, vector)
    near = [gap for gap in nearest if gap.question and _numbers(gap.question) == _numbers(question)]
    same = sameness.best_match(question, [gap.question for gap in near]) if near else None
    if same is not None:
        return near[same]
    return near[0] if near and nearest[near[0]] >= ALIKE else None


def _nearest(gaps: QuerySet[Gap], vector: np.ndarray) -> dict[Gap, float]:
    """With their cosines, the nearest first. The embedded pgvector cannot measure on every processor."""
    stored = gaps.exclude(meaning=None).values_list("pk", "meaning")
    cosines = sorted(((float(np.dot(other, vector)), pk) for pk, other in stored), reverse=True)
    return {gaps.get(pk=pk): cosine for cosine, pk in cosines[:NEIGHBOURS] if cosine >= NEAR}


def _numbers(question: str) -> set[str]:
    """Vectors barely tell one course, building or year from another."""
    return set(re.findall(r"\d+", question))
