"""Asks every question, storing nothing but the run."""

import logging
import time
from collections.abc import Iterable
from typing import Any

from django.conf import settings
from django.db import transaction

from analytics.judging import judge
from analytics.models import Result, Run
from analytics.tracing import untraced
from chat.answering import trial
from chat.models import Answer, Status
from chat.providers import ProviderError
from chat.providers.config import configured
from chat.standards.focus import focus_on
from corpus.models import Document
from corpus.search import search

from . import marking, references
from .figures import Marks, add_up
from .questions import Question

logger = logging.getLogger(__name__)

RECORDED = ("EMBEDDING_PROVIDER", "EMBEDDING_MODEL", "SEARCH_VECTOR_WEIGHT", "SEARCH_KEYWORD_WEIGHT")


def evaluate(questions: Iterable[Question], name: str, label: str, *, judged: bool) -> Run:
    with untraced():
        results = [_result(question, judged) for question in questions]
    with transaction.atomic():
        figures = add_up(result.marks for result in results)
        run = Run.objects.create(name=name, label=label, settings=_settings(), figures=figures)
        for result in results:
            result.run = run
        Result.objects.bulk_create(results)
    return run


def _settings() -> dict[str, Any]:
    model = configured()
    return {name: getattr(settings, name) for name in RECORDED} | {
        "LLM_PROVIDER": model.provider.name if model else "none",
        "LLM_MODEL": model.model if model else "",
        "Live documents": Document.objects.live().count(),
    }


def _result(question: Question, judged: bool) -> Result:
    marks: Marks = {}
    hits = []
    if question.urls:
        started = time.perf_counter()
        text = " ".join([*question.history, question.question])
        hits = search(text, focus=focus_on(text)).hits
        marks = {"ms": (time.perf_counter() - started) * 1000} | marking.search_marks(question, hits)
    answer = trial(question.question, question.history)
    marks |= marking.answer_marks(question, answer)
    if question.reference and references.is_installed():
        marks |= references.reference_marks(answer.text, question.reference)
    if judged and answer.status == Status.ANSWERED:
        marks |= _judged(question, answer)
    if answer.fallback_reason:
        logger.warning("%s got a quoted answer: %s", question.id, answer.get_fallback_reason_display())
    return Result(
        key=question.id,
        kind=question.kind,
        question=question.question,
        expected=question.model_dump(exclude_defaults=True, exclude={"id", "kind", "question", "known_gap"}),
        known_gap=question.known_gap,
        outcome=marking.outcome(marks),
        status=answer.status,
        answer=answer.text,
        sources=answer.sources,
        tools=answer.tools,
        ranking=[hit.url for hit in hits],
        marks={name: float(mark) for name, mark in marks.items()},
    )


def _judged(question: Question, answer: Answer) -> Marks:
    context = [text for _, text in marking.context_of(answer)]
    try:
        return judge(answer.query or answer.question, answer.text, context, budgeted=False)
    except ProviderError as error:
        logger.warning("%s was not judged: %s", question.id, error.reason)
        return {}
