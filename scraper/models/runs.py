from datetime import timedelta
from functools import cached_property
from typing import Self

from django.db import models
from django.db.models.functions import Now
from django.utils import timezone

from campus.models import Import
from corpus.models import Author, Change

from .addresses import Address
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
        OVERTAKEN = "overtaken", "Overtaken by a later run"
        UNDONE = "undone"

    WENT_THROUGH = (Status.FINISHED, Status.REVIEW, Status.OVERTAKEN, Status.UNDONE)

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
    imported = models.ForeignKey(
        Import,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="What a feed's run changed.",
    )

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

    @cached_property
    def is_first(self) -> bool:
        """No earlier run of its scraper got to the end."""
        return not self.scraper.runs.filter(pk__lt=self.pk, status__in=self.WENT_THROUGH).exists()

    @cached_property
    def author(self) -> Author:
        return Author(f"a run of {self.scraper}", f"run:{self.pk}")

    @property
    def changes(self) -> models.QuerySet[Change]:
        return Change.objects.filter(batch=self.author.batch)

    @property
    def leaving(self) -> models.QuerySet[Address]:
        """The pages that it would retire. Only the latest run has any."""
        is_latest = self.status in (self.Status.RUNNING, self.Status.REVIEW)
        return (
            Address.objects.filter(scraper=self.scraper_id, leaving=True)
            if is_latest
            else Address.objects.none()
        )

    @property
    def percent(self) -> int:
        if self.status in self.WENT_THROUGH:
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
