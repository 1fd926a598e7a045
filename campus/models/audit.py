from typing import Self, TypedDict

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils import timezone

from .offices import Office


class Excerpt(TypedDict):
    """The words on one page that a finding is about."""

    document: int
    url: str
    title: str
    section: str
    text: str
    value: str
    """As the page writes it."""
    measure: str
    key: str
    """The same for every spelling of the value."""


class AuditFindingQuerySet(models.QuerySet["AuditFinding"]):
    def standing(self) -> Self:
        """Still on the site, whatever an editor has said."""
        return self.filter(closed_at=None)

    def open(self) -> Self:
        return self.standing().filter(state=AuditFinding.State.OPEN)


class AuditFinding(models.Model):
    """Something wrong on the campus's own pages. `analytics.audit` finds it, and answers heed it."""

    class Kind(models.TextChoices):
        CONTRADICTION = "contradiction"
        STALE = "stale", "Stale page"
        UNANSWERED = "unanswered", "Unanswered question"
        BROKEN = "broken", "Broken link"

    class State(models.TextChoices):
        OPEN = "open"
        SETTLED = "settled"
        DISMISSED = "dismissed"

    kind = models.CharField(max_length=13, choices=Kind)
    subject = models.TextField(blank=True)
    gap = models.BigIntegerField(null=True, help_text="Holds the subject, if students wrote it.")
    person = models.TextField(blank=True, help_text="The group of the records, if it is about a person.")
    excerpts = models.JSONField(default=list)
    urls = ArrayField(models.TextField(), default=list)
    office = models.ForeignKey(Office, models.SET_NULL, null=True, related_name="+")
    unit = models.TextField(blank=True, help_text="Who speaks on its pages, if no office does.")
    met = models.PositiveIntegerField(default=0, help_text="How many kept answers ran into it.")
    prominence = models.PositiveIntegerField(default=0, help_text="Orders those that were met as often.")
    state = models.CharField(max_length=9, choices=State, default=State.OPEN)
    right = models.TextField(blank=True, help_text="The key of the value that an editor chose.")
    found_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True)

    objects = AuditFindingQuerySet.as_manager()

    class Meta:
        verbose_name = "finding"
        default_permissions = ("change",)
        ordering = ["-met", "-prominence", "pk"]

    def __str__(self) -> str:
        return self.subject or f"Finding {self.pk}"

    @property
    def owner(self) -> str:
        return self.office.name if self.office else self.unit

    @property
    def sides(self) -> dict[str, list[Excerpt]]:
        """The excerpts by the key of their value."""
        sides: dict[str, list[Excerpt]] = {}
        for excerpt in self.excerpts:
            sides.setdefault(excerpt["key"], []).append(excerpt)
        return sides

    @property
    def values(self) -> list[str]:
        return [side[0]["value"] for side in self.sides.values()]
