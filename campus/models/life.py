from datetime import UTC

from django.contrib.postgres.fields import ArrayField
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from .records import Record, RecordQuerySet, agree, folded


class Event(Record):
    """One occurrence. An all-day event runs from midnight to midnight in the campus's time zone."""

    kind = "events"

    title = models.TextField()
    start = models.DateTimeField(db_index=True)
    end = models.DateTimeField(null=True, blank=True, help_text="All day: the midnight after the last day.")
    all_day = models.BooleanField(default=False)
    cancelled = models.BooleanField(default=False)
    location = models.TextField(blank=True)
    description = models.TextField(blank=True)
    categories = ArrayField(models.TextField(), default=list, blank=True)
    uid = models.TextField("ID at the source", blank=True)

    objects = RecordQuerySet["Event"].as_manager()

    def __str__(self) -> str:
        return self.title

    def identity(self) -> str:
        return folded(self.uid) or folded(self.start.astimezone(UTC).date(), self.title)

    def is_same_as(self, namesake: "Event") -> bool:
        """Two sources may each number their events from 1."""
        return agree(self.title, namesake.title)

    def merge_key(self) -> str:
        return folded(int(self.start.timestamp()), self.title, self.location)

    def clean(self) -> None:
        if self.start and self.end and self.end < self.start:
            raise ValidationError("It ends before it starts.")


class Place(Record):
    kind = "places"
    together = (("latitude", "longitude"),)

    name = models.TextField()
    number = models.TextField("number or code", blank=True)
    aliases = ArrayField(models.TextField(), default=list, blank=True)
    category = models.TextField(blank=True)
    address = models.TextField(blank=True)
    hours = models.TextField(blank=True)
    description = models.TextField(blank=True)
    latitude = models.FloatField(
        null=True, blank=True, validators=[MinValueValidator(-90), MaxValueValidator(90)]
    )
    longitude = models.FloatField(
        null=True, blank=True, validators=[MinValueValidator(-180), MaxValueValidator(180)]
    )

    objects = RecordQuerySet["Place"].as_manager()

    def __str__(self) -> str:
        return self.name

    def identity(self) -> str:
        return folded(self.name)

    def is_same_as(self, namesake: "Place") -> bool:
        return agree(self.number, namesake.number)

    def merge_key(self) -> str:
        return folded(self.name, self.number)

    def clean(self) -> None:
        if (self.latitude is None) != (self.longitude is None):
            raise ValidationError("Give both latitude and longitude, or neither.")


class Aid(Record):
    kind = "aid"

    name = models.TextField()
    type = models.TextField(blank=True, help_text="Such as scholarship, grant, loan or work-study.")
    amount = models.TextField(blank=True)
    eligibility = models.TextField(blank=True)
    deadline = models.TextField(blank=True, help_text="In the source's words.")
    department = models.TextField(blank=True)
    description = models.TextField(blank=True)

    objects = RecordQuerySet["Aid"].as_manager()

    class Meta:
        verbose_name = "aid entry"
        verbose_name_plural = "financial aid"

    def __str__(self) -> str:
        return self.name

    def identity(self) -> str:
        return folded(self.name).removeprefix("the ")

    def is_same_as(self, namesake: "Aid") -> bool:
        return agree(self.department, namesake.department)

    @classmethod
    def clusters(cls, rows: list["Aid"]) -> list[list["Aid"]]:
        """Two departments may each have an "Alumni Scholarship", and their amounts must not mix."""
        by_department: dict[str, list[Aid]] = {}
        for row in rows:
            by_department.setdefault(folded(row.department), []).append(row)
        if len(by_department) <= 2 and "" in by_department:
            return [rows]
        return list(by_department.values())
