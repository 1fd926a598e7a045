"""What happened to each document, and the texts that it had before."""

import uuid
from dataclasses import asdict, fields
from typing import NamedTuple

from django.db import models
from django.utils import timezone

from corpus.page import Page

from .documents import Document, Origin, State


class Author(NamedTuple):
    name: str = ""
    batch: str = ""
    """Shared by changes that are listed and undone together, as a crawl's are."""


NOBODY = Author()


class KeptPage(models.Model):
    """A page that is not, or not yet, a document's text."""

    page_fields = models.JSONField(default=dict)
    content = models.BinaryField(default=b"")

    class Meta:
        abstract = True

    @property
    def page(self) -> Page:
        known = {field.name for field in fields(Page)}
        kept = {name: value for name, value in self.page_fields.items() if name in known}
        return Page(**kept, content=bytes(self.content))

    @page.setter
    def page(self, page: Page) -> None:
        self.page_fields = asdict(page)
        self.content = self.page_fields.pop("content")


class Change(models.Model):
    class Kind(models.TextChoices):
        ADDED = "added"
        CHANGED = "changed"
        HIDDEN = "hidden"
        RETIRED = "retired"
        DELETED = "deleted"
        RESTORED = "restored"

    document = models.ForeignKey(Document, models.CASCADE, related_name="changes")
    kind = models.CharField(max_length=10, choices=Kind)
    at = models.DateTimeField(default=timezone.now)
    by = models.TextField(blank=True)
    batch = models.TextField(blank=True, db_index=True)
    state_before = models.CharField(max_length=10, choices=State, blank=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.get_kind_display()} by {self.by or 'BroncoBot'}"


class Version(KeptPage):
    """A document as it was until a change replaced its text."""

    change = models.OneToOneField(Change, models.CASCADE, primary_key=True, related_name="replaced")
    number = models.PositiveIntegerField()
    origin = models.CharField(max_length=10, choices=Origin)
    text = models.TextField()
    text_hash = models.CharField(max_length=32, db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Version {self.number}"


class Submission(models.Model):
    """What an editor sent in one go, and how each file ended. Its page can be reloaded without harm."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    by = models.TextField()
    at = models.DateTimeField(default=timezone.now)
    origin = models.CharField(max_length=10, choices=Origin)
    results = models.JSONField(default=list)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Sent by {self.by}"


class WaitingPage(KeptPage):
    """It may replace a document, so the editor is asked first."""

    submission = models.ForeignKey(Submission, models.CASCADE, related_name="waiting")
    document = models.ForeignKey(
        Document, models.CASCADE, null=True, related_name="+", help_text="Of which it is a new version."
    )

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.page.label
