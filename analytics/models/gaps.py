from functools import cached_property
from typing import Self

from django.db import models
from pgvector.django import HalfVectorField

from chat.models import Answer


class GapQuerySet(models.QuerySet["Gap"]):
    def most_asked(self) -> Self:
        counted = self.defer("meaning").annotate(
            times=models.Count("misses"), last_asked=models.Max("misses__asked_at")
        )
        return counted.filter(times__gt=0).order_by("-times", "-last_asked", "pk")


class Gap(models.Model):
    """Missed questions that mean the same. Their words live in `Miss`, and go when the conversation does."""

    class State(models.TextChoices):
        OPEN = "open"
        ANSWERED = "answered"
        DISMISSED = "dismissed"

    state = models.CharField(max_length=9, choices=State, default=State.OPEN, db_index=True)
    meaning = HalfVectorField(null=True, help_text="Of its first question; null if there was no embedder.")
    due = models.BooleanField(default=False, db_index=True, help_text="Waiting to be asked again.")
    checked_at = models.DateTimeField(null=True)
    answer = models.TextField(blank=True, help_text="The Markdown that answered it.")
    sources = models.JSONField(default=list)
    rests_on = models.JSONField(default=dict, help_text="By address, the hash of each page that answered it.")
    rejected = models.TextField(blank=True, default="", help_text="The answer that it had when reopened.")
    reopened_at = models.DateTimeField(null=True, help_text="By an editor, who found its answer wrong.")

    objects = GapQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Gap {self.pk}"

    @cached_property
    def wordings(self) -> list[tuple[str, int]]:
        """Every way of asking, with its count, the commonest first."""
        counted = self.misses.values_list("question").annotate(
            times=models.Count("pk"), first=models.Min("pk")
        )
        return [(question, times) for question, times, _ in counted.order_by("-times", "first")]

    @property
    def question(self) -> str:
        return self.wordings[0][0] if self.wordings else ""


class Miss(models.Model):
    """An answer that was unsure, empty or voted down."""

    answer = models.OneToOneField(Answer, models.CASCADE, primary_key=True, related_name="miss")
    gap = models.ForeignKey(Gap, models.CASCADE, related_name="misses")
    question = models.TextField(help_text="Standing alone.")
    asked_at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.question
