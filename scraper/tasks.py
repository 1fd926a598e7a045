from celery import shared_task

from . import runs, supervising
from .models import Run

# Each run holds one of the worker's threads, and ticks and embedding need the others.
RUNS_AT_ONCE = 3


@shared_task
def attend(run_id: int) -> None:
    supervising.attend(run_id)


def tick() -> None:
    runs.start_due()
    if waiting := list(Run.objects.unattended().order_by("pk").values_list("pk", flat=True)):
        attended = Run.objects.open().exclude(pk__in=waiting).count()
        for run_id in waiting[: max(0, RUNS_AT_ONCE - attended)]:
            attend.delay(run_id)


def pending() -> int:
    return Run.objects.open().count()
