from django.db import models


class PrefixRule(models.Model):
    """How to treat every page at or below an address, including pages that arrive later."""

    class Effect(models.TextChoices):
        HIDE = "hide", "Hidden: never in answers"
        PREFER = "prefer", "Preferred: ranks higher"
        ARCHIVE = "archive", "Archival: ranks lower"

    prefix = models.URLField("URL prefix", max_length=500, unique=True)
    effect = models.CharField(max_length=10, choices=Effect)

    class Meta:
        verbose_name = "section rule"

    def __str__(self) -> str:
        return self.prefix


class Synonym(models.Model):
    said = models.CharField("students say", max_length=100, unique=True)
    means = models.CharField("the site says", max_length=200)

    def __str__(self) -> str:
        return f"{self.said} → {self.means}"
