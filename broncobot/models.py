from django.db import models


class InstalledPreset(models.Model):
    """Marks an app's preset as installed, so that what an editor deletes stays deleted."""

    app = models.CharField(max_length=40, primary_key=True)

    def __str__(self) -> str:
        return self.app
