"""A run's life: queued, claimed, written to by one attempt at a time, and ended."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from itertools import takewhile
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import F, Q
from django.db.models.functions import Now
from django.utils import timezone

from .models import Address, LogLine, Proposal, Run, Scraper, Verdict
from .schedules import next_time

RUNS_KEPT = 20
MAX_STALLS = 5
RETRY_AFTER = (timedelta(minutes=15), timedelta(hours=1), timedelta(hours=4))
LOG_LINE_CHARS = 2500


class CannotRunError(Exception):
    """The message says why, for an editor."""


class LeaseLostError(Exception):
    """The run was cancelled, or another worker has taken it over."""


def check_may_fetch(scraper: Scraper) -> None:
    if scraper.paused:
        raise CannotRunError(f"{scraper} is paused. Turn it on first.")
    if scraper.lacks_credential:
        raise CannotRunError(f"{scraper} needs credentials. Enter them in its settings.")


def start(scraper: Scraper, started_by: str, *, approved: bool = False) -> Run:
    """Queue a run, or return the one that is open already."""
    check_may_fetch(scraper)
    try:
        with transaction.atomic():
            run = scraper.runs.create(started_by=started_by, approved=approved)
    except IntegrityError:
        return scraper.runs.latest("pk")
    forget(scraper.runs.all()[RUNS_KEPT:])
    return run


def forget(old: Iterable[Run]) -> None:
    """The versions that a run replaced are kept for as long as it is listed."""
    for run in old:
        run.changes.update(batch="")
        run.delete()


def start_due() -> None:
    for scraper in Scraper.objects.filter(paused=False, next_run_at__lte=Now()):
        with transaction.atomic():
            still_due = Scraper.objects.filter(pk=scraper.pk, next_run_at=scraper.next_run_at)
            claimed = still_due.update(next_run_at=next_time(scraper.schedule, scraper.cron))
            if claimed and not scraper.lacks_credential:
                start(scraper, "schedule")


def cancel(scraper: Scraper, cancelled_by: str) -> None:
    summary = f"Cancelled by {cancelled_by}. What it had published is kept, and nothing was removed."
    scraper.runs.open().update(status=Run.Status.CANCELLED, finished_at=Now(), summary=summary)


def log(run_id: int, *lines: str) -> None:
    LogLine.objects.bulk_create(LogLine(run_id=run_id, text=storable(line)) for line in lines)


def storable(text: str) -> str:
    """Text that quotes a server's reply, made fit for the database and a terminal."""
    return "".join(c if c.isprintable() else " " for c in text[:LOG_LINE_CHARS])


@dataclass(frozen=True)
class Lease:
    """One attempt's right to write. It is checked in each write's transaction, so a late one rolls back."""

    run_id: int
    attempt: int

    def update(self, **fields: Any) -> None:
        ours = Run.objects.filter(pk=self.run_id, attempt=self.attempt, status=Run.Status.RUNNING)
        if not ours.update(**fields):
            raise LeaseLostError

    def advance(self, done: int, total: int) -> None:
        """Record progress that a later attempt would not have to repeat."""
        self.update(done=done, total=total, stalls=0)

    def log(self, *lines: str) -> None:
        log(self.run_id, *lines)

    def log_outcomes(self, addresses: Iterable[Address]) -> None:
        self.log(*(f"{Verdict(each.verdict).label}: {each.url} – {each.reason}" for each in addresses))

    @transaction.atomic
    def finish(self, status: Run.Status, summary: str) -> None:
        self.update(status=status, summary=storable(summary), finished_at=Now())
        self.log(summary)
        if status in (Run.Status.FAILED, Run.Status.REVIEW):
            _retry_soon(Run.objects.get(pk=self.run_id))


def _retry_soon(run: Run) -> None:
    """An outage passes. A scraper that has never worked is more likely set up wrongly, and is left."""
    unsound = (Run.Status.FAILED, Run.Status.REVIEW, Run.Status.OVERTAKEN)
    in_a_row = len(list(takewhile(unsound.__contains__, run.scraper.runs.values_list("status", flat=True))))
    if in_a_row <= len(RETRY_AFTER) and (run.status == Run.Status.REVIEW or not run.is_first):
        when = timezone.now() + RETRY_AFTER[in_a_row - 1]
        later = Q(next_run_at=None) | Q(next_run_at__gt=when)
        Scraper.objects.filter(later, pk=run.scraper_id, paused=False).update(next_run_at=when)


def _withdraw_questions(scraper: Scraper) -> None:
    """A new run's findings replace those that still wait from an earlier one."""
    scraper.runs.filter(status=Run.Status.REVIEW).update(status=Run.Status.OVERTAKEN)
    Proposal.objects.filter(run__scraper=scraper).delete()
    scraper.addresses.filter(leaving=True).update(leaving=False)


@transaction.atomic
def claim(run_id: int) -> Lease | None:
    """Take a run that nobody attends. Of several workers told to, one succeeds."""
    unattended = Run.objects.unattended().filter(pk=run_id)
    changes = {"attempt": F("attempt") + 1, "stalls": F("stalls") + 1}
    if not unattended.update(status=Run.Status.RUNNING, heartbeat_at=Now(), **changes):
        return None
    run = Run.objects.get(pk=run_id)
    lease = Lease(run_id, run.attempt)
    if run.stalls > MAX_STALLS:
        summary = f"It stopped {MAX_STALLS} times without getting further. The worker's log has the error."
        lease.finish(Run.Status.FAILED, summary)
        return None
    if run.attempt == 1:
        _withdraw_questions(run.scraper)
    lease.log("Started." if run.attempt == 1 else "It was interrupted, and carries on.")
    return lease
