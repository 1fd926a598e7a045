from django.db import models
from django.utils import timezone

from chat.models import Answer


class DaySummary(models.Model):
    """One campus day's answers, added up. It is derived, and made again whenever they change."""

    day = models.DateField(primary_key=True)
    fingerprint = models.TextField()
    counts = models.JSONField()
    times = models.BinaryField(help_text="Each answer's milliseconds, as 32-bit integers.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.day)


class LiveScore(models.Model):
    """A language model's judgement of an answer that a student got. Null means that it gave none."""

    answer = models.OneToOneField(Answer, models.CASCADE, primary_key=True, related_name="score")
    faithfulness = models.FloatField(null=True)
    relevancy = models.FloatField(null=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    sent = models.BooleanField("sent to Langfuse", default=False)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Score of answer {self.pk}"


class CatchUp(models.Model):
    """The one row that says how far the background jobs have come."""

    collected_to = models.DateTimeField(null=True, help_text="Earlier unanswered questions are in gaps.")
    content_version = models.TextField(help_text="The content that the gaps were last queued for.")
    next_round_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Collected to {self.collected_to}"

    @classmethod
    def current(cls) -> "CatchUp":
        return cls.objects.get_or_create(pk=1)[0]
