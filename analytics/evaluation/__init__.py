"""Measures search and answers on a question set."""

from typing import Any

from django.db.models import Count

from analytics.models import Run

from .figures import FIGURES

HEADLINES = ("found", "mrr", "right", "precision", "wrong", "absent_declined")
FEWEST_PUBLISHED = 40  # questions: a smaller run is a trial, whose figures say nothing


def latest_figures() -> dict[str, Any] | None:
    """For the public page about how it works."""
    run = (
        Run.objects.annotate(size=Count("results"))
        .filter(size__gte=FEWEST_PUBLISHED)
        .order_by("-finished_at")
        .first()
    )
    if run is None:
        return None
    figures = [
        {"label": FIGURES[name].label, "value": FIGURES[name].format(value), "meaning": FIGURES[name].meaning}
        for name in HEADLINES
        if (value := run.figures.get(name)) is not None
    ]
    return {
        "name": run.name,
        "finished": run.finished_at,
        "questions": run.results.count(),
        "figures": figures,
    }
