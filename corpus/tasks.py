from datetime import date
from functools import lru_cache

from celery import shared_task
from django.utils import timezone

from . import embedding, history, ingest, rereading, scans
from .locks import if_free, is_held

TASK_SECONDS = 30
SCAN_SECONDS = 120  # each turn loads the models again


@shared_task
def embed() -> None:
    with if_free(embedding.LOCK) as ours:
        if not ours:
            return
        done = embedding.embed_pending(TASK_SECONDS)
    if not done:
        tick()


@shared_task
def read_outdated() -> None:
    with if_free(rereading.LOCK) as ours:
        if ours:
            rereading.read_outdated(TASK_SECONDS)


@shared_task
def read_scans() -> None:
    with if_free(scans.LOCK) as ours:
        if ours:
            rereading.read_scans(SCAN_SECONDS)


@lru_cache(maxsize=1)
def _forget_old_once(day: date) -> None:
    history.forget_old()


def tick() -> None:
    _forget_old_once(timezone.now().date())
    if rereading.outdated().exists() and not is_held(rereading.LOCK):
        read_outdated.delay()
    if scans.waiting().exists() and not is_held(scans.LOCK):
        read_scans.delay()
    space = embedding.wanted_space()
    if embedding.is_complete(space) or (space.retry_at and space.retry_at > timezone.now()):
        return
    # A bulk load goes first: it makes pages searchable, and may still change what there is to embed.
    if not is_held(ingest.LOCK) and not is_held(embedding.LOCK):
        embed.delay()


def pending() -> int:
    space = embedding.wanted_space()
    waiting = 0 if embedding.is_complete(space) else max(1, embedding.unembedded(space).count())
    return waiting + rereading.outdated().count() + scans.waiting().count() + is_held(ingest.LOCK)
