from django.contrib.postgres.fields import ArrayField
from django.db import models

from .conversations import Fallback


class RecentRequests(models.Model):
    """When one client last made one kind of request. The table is unlogged, so counting waits for no disk."""

    key = models.CharField(primary_key=True, max_length=32, help_text="A keyed hash, never an address.")
    times = ArrayField(models.DateTimeField())
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.key


class DailyUsage(models.Model):
    """What the language model cost on one campus day. Deleting a conversation leaves it unchanged."""

    day = models.DateField(primary_key=True)
    questions = models.PositiveIntegerField("questions sent to the model", default=0)
    dollars = models.FloatField(default=0)
    fallbacks = models.PositiveIntegerField("quoted instead", default=0)
    last_fallback = models.CharField("latest reason", max_length=12, choices=Fallback, blank=True)
    last_error = models.TextField("the provider's latest error", blank=True)

    class Meta:
        ordering = ["-day"]
        verbose_name = verbose_name_plural = "model usage"

    def __str__(self) -> str:
        return str(self.day)


class TurnedAway(models.Model):
    """How many questions a limit refused in one hour."""

    class Limit(models.TextChoices):
        VISITOR = "visitor"
        ADDRESS = "address"
        NO_KEY = "no_key"
        LOAD = "load"

    hour = models.DateTimeField()
    limit = models.CharField(max_length=7, choices=Limit)
    questions = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["hour", "limit"], name="one_count_an_hour")]

    def __str__(self) -> str:
        return f"{self.limit}, {self.hour}"
