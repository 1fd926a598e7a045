from django.db import models

from .documents import Document


class ScannedPage(models.Model):
    """What was recognised on one page of a file. It is slow work, so the same file never needs it twice."""

    digest = models.CharField(max_length=32, help_text="Of the file.")
    number = models.PositiveIntegerField()
    document = models.ForeignKey(
        Document, models.CASCADE, related_name="+", help_text="It is erased with this."
    )
    found = models.JSONField(null=True)
    tries = models.PositiveSmallIntegerField(default=0)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["digest", "number"], name="scanned_page")]

    def __str__(self) -> str:
        return f"Page {self.number}"
