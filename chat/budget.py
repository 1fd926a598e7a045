"""The daily caps on the language model. Every change is one statement, so they hold across processes."""

from datetime import date
from typing import Any

from django.conf import settings
from django.db.models import F, QuerySet

from . import limits
from .models import DailyUsage, Fallback


def has_dollars(day: date) -> bool:
    spent = DailyUsage.objects.filter(day=day).values_list("dollars", flat=True).first() or 0
    return limits.are_off() or spent < settings.LLM_DAILY_DOLLARS


def claim_question(day: date) -> Fallback | None:
    """Count one question, or name the cap that stops it."""
    if not has_dollars(day):
        return Fallback.DOLLAR_CAP
    room: dict[str, Any] = {} if limits.are_off() else {"questions__lt": settings.LLM_DAILY_QUESTIONS}
    return None if _usage(day).filter(**room).update(questions=F("questions") + 1) else Fallback.QUESTION_CAP


def spend(day: date, dollars: float) -> None:
    _usage(day).update(dollars=F("dollars") + dollars)


def note_fallback(day: date, reason: str, error: str) -> None:
    _usage(day).update(
        fallbacks=F("fallbacks") + 1, last_fallback=reason, last_error=error or F("last_error")
    )


def forget_error(day: date) -> None:
    DailyUsage.objects.filter(day=day).update(last_error="")


def _usage(day: date) -> QuerySet[DailyUsage]:
    DailyUsage.objects.bulk_create([DailyUsage(day=day)], ignore_conflicts=True)
    return DailyUsage.objects.filter(day=day)
