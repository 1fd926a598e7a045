"""What this installation has learned from the urgent replies that editors marked as false alarms."""

import hashlib

import numpy as np

from chat import meaning
from chat.models import Answer, FalseAlarm
from corpus.language.words import folded

from . import alarms
from .urgency import Urgency, Verdict, judge

NEAR = 0.85
SCORE_SLACK = 0.1


def mark(answer: Answer) -> None:
    vector = meaning.vector(alarms.literal(answer.question))
    learned = {
        "digest": _digest(answer.question),
        "vector": [] if vector is None else vector.tolist(),
        "score": judge(answer.question).score,
    }
    FalseAlarm.objects.update_or_create(answer=answer, defaults=learned)


def reconsider(question: str, verdict: Verdict) -> Urgency:
    """An editor can be wrong too, so a plain statement and a mere rewording still get the numbers."""
    if FalseAlarm.objects.filter(digest=_digest(question)).exists():
        return Urgency.DOUBTFUL if verdict.is_plain else Urgency.CALM
    if verdict.is_plain:
        return Urgency.URGENT
    as_alarming = FalseAlarm.objects.filter(score__gte=verdict.score - SCORE_SLACK).exclude(vector=[])
    marked = list(as_alarming.values_list("vector", flat=True))
    vector = meaning.vector(alarms.literal(question)) if marked else None
    is_near = vector is not None and (np.array(marked) @ vector).max() >= NEAR
    return Urgency.DOUBTFUL if is_near else Urgency.URGENT


def _digest(question: str) -> str:
    return hashlib.sha256(folded(question).encode()).hexdigest()
