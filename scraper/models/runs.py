from datetime import timedelta
from typing import Self

from django.db import models
from django.db.models.functions import Now
from django.utils import timezone

from .scrapers import Scraper

SILENCE = timedelta(seconds=15)
OPEN = ("queued", "running")


class RunQuerySet(models.QuerySet["Run"]):
    def open(self) -> Self:
        return self.filter(status__in=OPEN)

    def unattended(self) -> Self:
        """Not started, or its worker has gone quiet. Times are the database's, since hosts' clocks differ."""
        return self.open().filter(models.Q(heartbeat_at=None) | models.Q(heartbeat_at__lt=Now() - SILENCE))


class Run(models.Model):
    """One run of a scraper. Change it through `scraper.runs`."""

    class Status(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        FINISHED = "finished"
        REVIEW = "review", "Waiting for an editor"
        CANCELLED = "cancelled"
        FAILED = "failed"
        LOCKED_OUT = "locked_out", "Needs credentials"

    scraper = models.ForeignKey(Scraper, models.CASCADE, related_name="runs")
    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    started_by = models.CharField(max_length=150)
    started_at = models.DateTimeField("started", default=timezone.now)
    finished_at = models.DateTimeField("finished", null=True, blank=True)
    heartbeat_at = models.DateTimeField(null=True, blank=True)
    attempt = models.PositiveIntegerField(default=0, help_text="Only the latest attempt may write.")
    stalls = models.PositiveIntegerField(default=0, help_text="Attempts since the last page was done.")
    done = models.PositiveIntegerField("pages", default=0)
    total = models.PositiveIntegerField(default=0, help_text="The pages known so far.")
    summary = models.TextField(blank=True)
    approved = models.BooleanField(default=False, help_text="An editor allowed a large removal.")

    objects = RunQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["scraper"], condition=models.Q(status__in=OPEN), name="one_open_run_a_scraper"
            )
        ]

    def __str__(self) -> str:
        return f"Run of {self.scraper}"

    @property
    def is_open(self) -> bool:
        return self.status in OPEN

    @property
    def percent(self) -> int:
        if self.status in (self.Status.FINISHED, self.Status.REVIEW):
            return 100
        return min(99, 100 * self.done // max(self.total, 1))


class LogLine(models.Model):
    run = models.ForeignKey(Run, models.CASCADE, related_name="log")
    at = models.DateTimeField(default=timezone.now)
    text = models.TextField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text
