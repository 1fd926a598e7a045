from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone

from chat.models.editorial import lines, page_addresses


class Run(models.Model):
    name = models.TextField("question set")
    label = models.TextField(blank=True)
    settings = models.JSONField(default=dict)
    figures = models.JSONField(default=dict)
    finished_at = models.DateTimeField("finished", default=timezone.now)

    class Meta:
        ordering = ["-finished_at"]
        verbose_name = "evaluation"

    def __str__(self) -> str:
        return f"Run {self.pk}: {self.name}" + (f" ({self.label})" if self.label else "")


class Outcome(models.TextChoices):
    RIGHT = "right"
    WRONG = "wrong"
    REFUSED = "refused"
    ERROR = "error"


class Result(models.Model):
    """One question of a run."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="results")
    key = models.TextField("id")
    kind = models.TextField()
    question = models.TextField()
    expected = models.JSONField(default=dict)
    known_gap = models.BooleanField(default=False)
    outcome = models.CharField(max_length=7, choices=Outcome)
    status = models.CharField(max_length=14)
    answer = models.TextField()
    sources = models.JSONField(default=list)
    tools = models.JSONField(default=list)
    ranking = models.JSONField(default=list, help_text="The addresses that search returned.")
    marks = models.JSONField(default=dict)

    class Meta:
        ordering = ["-run_id", "pk"]
        verbose_name = "evaluated answer"

    def __str__(self) -> str:
        return self.key


class Rating(models.Model):
    result = models.ForeignKey(Result, models.CASCADE, related_name="ratings")
    rater = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    score = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["result", "rater"], name="one_rating_each"),
            models.CheckConstraint(condition=models.Q(score__range=(1, 5)), name="rating_from_1_to_5"),
        ]

    def __str__(self) -> str:
        return f"{self.score} of 5"


class KeptQuestion(models.Model):
    """A closed gap that an editor kept for evaluation."""

    question = models.TextField()
    urls = models.TextField("pages", blank=True, validators=[page_addresses], help_text="One address a line.")
    answers = models.TextField(blank=True, help_text="Words that a right answer holds. Any one line will do.")
    reference = models.TextField("reference answer", blank=True)

    class Meta:
        verbose_name = "evaluation question"

    def __str__(self) -> str:
        return self.question[:80]

    def clean(self) -> None:
        if not (lines(self.urls) or lines(self.answers)):
            raise ValidationError("Give a page, or words that a right answer holds.")

    def as_json(self) -> dict[str, Any]:
        urls, answers = lines(self.urls), lines(self.answers)
        asked = {"id": f"kept-{self.pk}", "kind": "fact" if answers else "link", "question": self.question}
        expected = {"urls": urls, "answers": answers} if urls else {"facts": [answers]}
        return asked | expected | {"reference": self.reference}
