from datetime import datetime
from zoneinfo import ZoneInfo, available_timezones

from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.db import models
from django.utils import timezone

from corpus.keeping import kept

hex_colour = RegexValidator(
    r"^#[0-9a-fA-F]{6}\Z", "Write the colour as # and six hex digits, such as #005030."
)


def known_time_zone(name: str) -> None:
    if name not in available_timezones():
        raise ValidationError(f"{name} is not a time zone. Use a name such as America/Chicago.")


class Profile(models.Model):
    """The one row that says which campus this is."""

    name = models.CharField("campus name", max_length=120, default="the university")
    other_names = models.CharField(
        max_length=200, blank=True, help_text="What else students call the campus, separated by commas."
    )
    assistant_name = models.CharField(max_length=60, default="BroncoBot")
    greeting = models.CharField(max_length=300, default="Hi! What would you like to know about campus?")
    website = models.URLField(blank=True)
    whom_to_ask = models.CharField(
        max_length=300, blank=True, help_text="Shown when there is no sure answer: an office and its contact."
    )
    time_zone = models.CharField(max_length=60, default="UTC", validators=[known_time_zone])
    primary_colour = models.CharField(max_length=7, default="#1f3a5f", validators=[hex_colour])
    accent_colour = models.CharField(max_length=7, default="#f2b134", validators=[hex_colour])
    logo = models.BinaryField(default=b"")
    logo_type = models.CharField(max_length=40, blank=True, editable=False)
    widget_origins = models.TextField(
        blank=True,
        help_text="Sites that may show the chat widget, one a line, such as https://www.example.edu",
    )

    class Meta:
        verbose_name = "campus profile"

    def __str__(self) -> str:
        return self.name

    @classmethod
    @kept("campus_profile")
    def current(cls) -> "Profile":
        return cls.objects.defer("logo").get_or_create(pk=1)[0]

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def names(self) -> list[str]:
        return [name.strip() for name in (self.name, *self.other_names.split(",")) if name.strip()]

    def now(self) -> datetime:
        return timezone.now().astimezone(self.zone)
