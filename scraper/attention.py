from django.http import HttpRequest
from django.urls import reverse
from django.utils import formats, timezone

from corpus.attention import Attention

from .models import Run

HEADLINES: dict[str, str] = {
    Run.Status.REVIEW: "Changes from {} are waiting for you.",
    Run.Status.FAILED: "The last run of {} failed.",
    Run.Status.LOCKED_OUT: "{} could not log in.",
}


def needed(request: HttpRequest) -> list[Attention]:
    if not request.user.has_perm("scraper.view_run"):
        return []
    ended = Run.objects.exclude(finished_at=None).exclude(status=Run.Status.CANCELLED)
    return [
        Attention(
            HEADLINES[run.status].format(run.scraper),
            f"{run.summary.split('. ')[0].rstrip('.')}. The stored text still answers.{_next_try(run)}",
            reverse("admin:scraper_run_change", args=[run.pk]),
        )
        for run in ended.select_related("scraper").order_by("scraper_id", "-pk").distinct("scraper_id")
        if run.status == Run.Status.REVIEW or (run.status in HEADLINES and not run.scraper.paused)
    ]


def _next_try(run: Run) -> str:
    if not (when := run.scraper.next_run_at):
        return ""
    return f" It runs again on {formats.date_format(timezone.localtime(when), 'j M, H:i')}."
