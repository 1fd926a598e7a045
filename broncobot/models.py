from django.db import models
from django.db.models.functions import Now


class InstalledPreset(models.Model):
    """Marks an app's preset as installed, so that what an editor deletes stays deleted."""

    app = models.CharField(max_length=40, primary_key=True)
    withdrawn = models.BooleanField(default=False, help_text="The profile is now another campus's.")

    def __str__(self) -> str:
        return self.app


class Heartbeat(models.Model):
    """When beat last sent a tick, or a worker last ran one. By the database's clock, since hosts' differ."""

    service = models.CharField(max_length=10, primary_key=True)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.service

    @classmethod
    def record(cls, service: str) -> None:
        Heartbeat.objects.bulk_create(
            [cls(service, Now())], update_conflicts=True, unique_fields=["service"], update_fields=["at"]
        )
