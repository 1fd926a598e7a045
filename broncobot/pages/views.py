"""The home page and /architecture."""

from typing import Any

from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from analytics.evaluation import latest_figures
from campus.models import AcademicDate, Course, Event, Person, Place, Program
from chat.answering import MAX_MESSAGE_CHARS
from chat.book.cards import cards
from corpus.models import Chunk, Document

FACTS: dict[str, Any] = {
    "Courses": Course,
    "Programs": Program,
    "People": Person,
    "Dates": AcademicDate,
    "Events": Event,
    "Places": Place,
}


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    context = {
        "figures": corpus_figures(),
        "last_checked": Document.objects.live().aggregate(latest=Max("checked_at"))["latest"],
        "examples": [question for card in cards()[:3] for question in card.questions[:1]],
        "max_message": MAX_MESSAGE_CHARS,
    }
    return render(request, "pages/home.html", context)


@require_safe
def architecture(request: HttpRequest) -> HttpResponse:
    context = {"figures": corpus_figures(), "evaluation": latest_figures()}
    return render(request, "pages/architecture.html", context)


def corpus_figures() -> dict[str, int]:
    figures = {"Pages": Document.objects.live().count(), "Passages": Chunk.objects.live().count()}
    for label, model in FACTS.items():
        identity = "key" if model is Person else "group"  # a group of people shares only a family name
        if count := model.objects.live().values(identity).distinct().count():
            figures[label] = count
    return figures
