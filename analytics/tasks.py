from datetime import timedelta

from celery import shared_task
from django.conf import settings
from django.utils import timezone

from campus.models import Profile
from corpus.locks import if_free, is_held

from . import scoring, summaries
from .audit import pages, running, weekly
from .gaps import grouping, rechecking
from .models import AuditedPage, CatchUp, DaySummary
from .periods import Period

GAPS = "update content gaps"
SCORING = "score live answers"
TASK_SECONDS = 20
ROUND = timedelta(minutes=5)


def tick() -> None:
    if not is_held(GAPS) and (any(answers.exists() for answers in grouping.waiting()) or rechecking.is_due()):
        update_gaps.delay()
    now = timezone.now()
    if CatchUp.objects.filter(next_round_at__lte=now).update(next_round_at=now + ROUND):
        summarise_days.delay()
        score_answers.delay()
        send_weekly_mail.delay()
    if not is_held(running.LOCK) and running.is_due():
        audit_site.delay()


def pending() -> int:
    return pages.due().count() or int(AuditedPage.objects.exists() and running.is_behind())


@shared_task
def audit_site() -> None:
    with if_free(running.LOCK) as ours:
        if ours and running.is_due():
            running.audit(TASK_SECONDS)


@shared_task
def send_weekly_mail() -> None:
    weekly.send_due()


@shared_task
def update_gaps() -> None:
    with if_free(GAPS) as ours:
        if ours:
            grouping.collect()
            if rechecking.is_due():
                grouping.tidy()
                rechecking.recheck()


@shared_task
def summarise_days() -> None:
    """Spares the dashboard's reader the adding up."""
    profile = Profile.current()
    kept = Period.ending(profile.now().date(), settings.BRONCOBOT_RETENTION_DAYS + 1, profile.zone)
    summaries.daily(kept.days, kept.zone)
    DaySummary.objects.filter(day__lt=kept.first).delete()
    with if_free(GAPS) as ours:
        if ours:
            grouping.tidy()


@shared_task
def score_answers() -> None:
    with if_free(SCORING) as ours:
        if ours:
            scoring.score_sample()
            scoring.send_scores()
