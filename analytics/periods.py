"""The campus days that a report covers."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator

from campus.models import Profile

from .summaries import midnight

MAX_DAYS = 731
SANE_DATES = [MinValueValidator(date(2000, 1, 1)), MaxValueValidator(date(2999, 1, 1))]


@dataclass(frozen=True)
class Period:
    first: date
    last: date
    zone: ZoneInfo

    @classmethod
    def ending(cls, last: date, days: int, zone: ZoneInfo) -> "Period":
        return cls(last - timedelta(min(days, MAX_DAYS) - 1), last, zone)

    @property
    def start(self) -> datetime:
        return midnight(self.first, self.zone)

    @property
    def stop(self) -> datetime:
        return midnight(self.last + timedelta(1), self.zone)

    @property
    def days(self) -> list[date]:
        return [self.first + timedelta(n) for n in range((self.last - self.first).days + 1)]

    @property
    def is_hourly(self) -> bool:
        return self.first == self.last

    @property
    def edges(self) -> list[datetime]:
        """Where each point of a chart starts, and where the last one stops."""
        if not self.is_hourly:
            return [*(midnight(day, self.zone) for day in self.days), self.stop]
        start = self.start.astimezone(UTC)  # a day on which the clocks change has 23 or 25 hours
        return [
            *(start + timedelta(hours=n) for n in range((self.stop - start) // timedelta(hours=1))),
            self.stop,
        ]


class PeriodForm(forms.Form):
    days = forms.IntegerField(required=False, min_value=1, max_value=MAX_DAYS)
    start = forms.DateField(required=False, validators=SANE_DATES)
    end = forms.DateField(required=False, validators=SANE_DATES)

    default_days = 30
    period: Period

    def clean(self) -> dict[str, Any]:
        given, profile = self.cleaned_data, Profile.current()
        last = given.get("end") or profile.now().date()
        self.period = Period.ending(last, given.get("days") or self.default_days, profile.zone)
        if first := given.get("start"):
            if not 0 <= (last - first).days < MAX_DAYS:
                raise forms.ValidationError(f"The start must be 0 to {MAX_DAYS - 1} days before the end.")
            self.period = Period(first, last, profile.zone)
        return given
