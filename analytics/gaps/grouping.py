"""Puts each missed question in the gap that means the same."""

from datetime import timedelta

import numpy as np
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from pgvector import HalfVector

from analytics.models import CatchUp, Gap, Miss
from chat import meaning
from chat.models import Answer, Status
from chat.standards import others
from chat.standards.differences import differences
from chat.standards.matching import match

from .rechecking import content_changed_since

UNANSWERED = [Status.NO_ANSWER, Status.UNSURE]
BATCH = 200
NEIGHBOURS = 5
# The cosine at which two questions are worth comparing word by word, and at which they need not be.
NEAR = 0.5
ALIKE = 0.9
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
    gap = _gap_for(question, vector) or Gap(meaning=_meaning(question))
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
    if (same := gaps.filter(misses__question__iexact=question).first()) or vector is None:
        return same
    near = {gap: cosine for gap, cosine in _nearest(gaps, vector).items() if gap.question}
    return next((gap for gap, cosine in near.items() if _is_the_same(question, gap.question, cosine)), None)


def _is_the_same(first: str, second: str, cosine: float) -> bool:
    one, other = (others.question_of("gap", (text,)) for text in (first, second))
    if differences(one.asks, other) or differences(other.asks, one):
        return False
    standard, others_standard = match(first).meant, match(second).meant
    if standard and others_standard:
        return standard is others_standard
    return cosine >= ALIKE or bool(others.meant_among(first, (other,)))


@transaction.atomic
def split(gap: Gap, wordings: list[str]) -> Gap | None:
    """Moves these wordings to a gap of their own, unless that would leave nothing or move nothing."""
    moving = gap.misses.filter(question__in=wordings)
    if not (first := moving.first()) or not gap.misses.exclude(question__in=wordings).exists():
        return None
    new = Gap.objects.create(meaning=_meaning(first.question), due=True, reopened_at=gap.reopened_at)
    moving.update(gap=new)
    Gap.objects.filter(pk=gap.pk).update(meaning=_meaning(Gap(pk=gap.pk).question), due=True)
    return new


def _meaning(question: str) -> HalfVector | None:
    vector = meaning.vector(question)
    return None if vector is None else HalfVector(vector)


def _nearest(gaps: QuerySet[Gap], vector: np.ndarray) -> dict[Gap, float]:
    """With their cosines, the nearest first. The embedded pgvector cannot measure on every processor."""
    stored = gaps.exclude(meaning=None).values_list("pk", "meaning")
    cosines = sorted(((float(np.asarray(other) @ vector), pk) for pk, other in stored), reverse=True)
    return {gaps.get(pk=pk): cosine for cosine, pk in cosines[:NEIGHBOURS] if cosine >= NEAR}
