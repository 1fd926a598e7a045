from celery import shared_task

from corpus import embedding, ingest
from corpus.locks import if_free, is_held

from . import descriptions
from .extraction import catchup
from .models import StaleDescriptions
from .offices import survey

TASK_SECONDS = 20


@shared_task
def extract() -> None:
    with if_free(catchup.LOCK) as ours:
        if not ours:
            return
        done = catchup.extract_pending(TASK_SECONDS)
    if not done:
        tick()


@shared_task
def describe() -> None:
    if not descriptions.catch_up(TASK_SECONDS):
        describe.delay()


@shared_task
def survey_site() -> None:
    with if_free(survey.LOCK) as ours:
        if ours and survey.is_stale():
            survey.survey()


def tick() -> None:
    if not is_held(ingest.LOCK) and not is_held(survey.LOCK) and survey.is_due():
        survey_site.delay()
    # A bulk load goes first: learning the site's navigation may still change every page.
    is_free = not is_held(ingest.LOCK) and not is_held(catchup.LOCK)
    if is_free and catchup.due().exists() and not embedding.needs_the_cores():
        extract.delay()
    if StaleDescriptions.objects.exists() and not is_held(descriptions.LOCK):
        describe.delay()


def pending() -> int:
    return catchup.due().count() + StaleDescriptions.objects.count() + survey.is_stale()
