from django.core.exceptions import ValidationError
from django.db import models

from corpus.addresses import page_key


class PrefixRule(models.Model):
    """How to treat every page at or below an address, including pages that arrive later."""

    class Effect(models.TextChoices):
        HIDE = "hide", "Hidden: never in answers"
        PREFER = "prefer", "Preferred: ranks higher"
        ARCHIVE = "archive", "Archival: ranks lower"

    prefix = models.URLField("URL prefix", max_length=500)
    effect = models.CharField(max_length=10, choices=Effect)

    class Meta:
        verbose_name = "section rule"
        constraints = [models.UniqueConstraint(fields=["prefix", "effect"], name="one_rule_an_effect")]

    def __str__(self) -> str:
        return self.prefix

    def clean(self) -> None:
        """A section that is hidden for a while keeps its rank, so those two rules may stand together."""
        for other in PrefixRule.objects.exclude(pk=self.pk):
            same_kind = (other.effect == self.Effect.HIDE) == (self.effect == self.Effect.HIDE)
            if same_kind and page_key(other.prefix) == page_key(self.prefix):
                raise ValidationError(
                    f"It conflicts with the {other.effect} rule for {other.prefix}. Change that rule instead."
                )


class Synonym(models.Model):
    said = models.CharField("students say", max_length=100, unique=True)
    means = models.CharField("the site says", max_length=200)

    def __str__(self) -> str:
        return f"{self.said} → {self.means}"
