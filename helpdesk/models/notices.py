from datetime import datetime, time
from typing import Self

from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone

from campus.models import Office


def end_of_today() -> datetime:
    return datetime.combine(timezone.localdate(), time(23, 59), timezone.get_current_timezone())


class NoticeQuerySet(models.QuerySet["Notice"]):
    def in_force(self) -> Self:
        """The whole campus's first, then the newest."""
        now = timezone.now()
        current = self.filter(starts_at__lte=now, ends_at__gt=now).select_related("office")
        return current.order_by(models.F("office").asc(nulls_first=True), "-starts_at")


class Notice(models.Model):
    text = models.CharField("notice", max_length=300, help_text="Such as: Campus is closed today.")
    office = models.ForeignKey(Office, models.CASCADE, null=True, blank=True, related_name="notices")
    starts_at = models.DateTimeField("starts", default=timezone.now)
    ends_at = models.DateTimeField("ends", default=end_of_today, db_index=True)
    spanish_text = models.CharField("in Spanish", max_length=300, blank=True)
    url = models.URLField("page with more", max_length=500, blank=True)

    objects = NoticeQuerySet.as_manager()

    class Meta:
        ordering = ["-ends_at"]

    def __str__(self) -> str:
        return self.text

    def clean(self) -> None:
        if self.starts_at and self.ends_at and self.ends_at <= self.starts_at:
            raise ValidationError("The notice must end after it starts.")

    def text_in(self, language: str) -> str:
        return self.spanish_text if language == "es" and self.spanish_text else self.text
