from django.contrib.auth.models import User
from django.db import models
from django.utils import timezone

from campus.models import Office
from corpus.models import Document


class AuditedPage(models.Model):
    """What the audit read on one page. It is derived, and read again when the page changes."""

    document = models.OneToOneField(Document, models.CASCADE, primary_key=True, related_name="audited")
    revision = models.BigIntegerField()
    version = models.PositiveIntegerField(help_text="Of the rules that read it.")
    claims = models.JSONField(default=list)
    latest = models.JSONField(null=True, help_text="The line that speaks of its latest term or deadline.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Document {self.pk} at {self.revision}"


class Audit(models.Model):
    """The one row that says how current the findings are."""

    content = models.TextField(help_text="The content that was compared.")
    finished_at = models.DateTimeField(null=True)
    next_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Audit of {self.finished_at}"

    @classmethod
    def current(cls) -> "Audit":
        return cls.objects.filter(pk=1).first() or cls(pk=1)


class Subscription(models.Model):
    """An editor gets the weekly e-mail of one office or, with none, of the whole campus."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    office = models.ForeignKey(Office, models.CASCADE, null=True, related_name="+")
    week = models.DateField(null=True, help_text="The Monday of the last one.")

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["user", "office"], nulls_distinct=False, name="subscribed_once")
        ]

    def __str__(self) -> str:
        return f"{self.user} to {self.office or 'the whole campus'}"
