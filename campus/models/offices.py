from typing import Self

from django.db import models
from django.utils import timezone

from corpus.addresses import is_under, page_key


class OfficeKind(models.TextChoices):
    """The student offices that nearly every campus has, whatever it calls them."""

    ADMISSIONS = "admissions"
    REGISTRAR = "registrar"
    FINANCIAL_AID = "financial_aid", "Financial aid"
    BILLING = "billing"
    GRADUATE = "graduate", "Graduate studies"
    INTERNATIONAL = "international", "International students"
    STUDY_ABROAD = "study_abroad", "Study abroad"
    HOUSING = "housing"
    DINING = "dining"
    PARKING = "parking", "Parking and transport"
    ID_CARD = "id_card", "ID card"
    BOOKSTORE = "bookstore"
    HEALTH = "health"
    COUNSELING = "counseling"
    DISABILITY = "disability", "Disability services"
    BASIC_NEEDS = "basic_needs", "Basic needs"
    CHILDCARE = "childcare", "Child care"
    POLICE = "police"
    TITLE_IX = "title_ix", "Title IX and equity"
    CONDUCT = "conduct", "Dean of students and conduct"
    ADVISING = "advising"
    TUTORING = "tutoring"
    TESTING = "testing"
    ORIENTATION = "orientation"
    HONORS = "honors"
    LIBRARY = "library"
    IT = "it", "IT help"
    CAREER = "career", "Careers and student jobs"
    VETERANS = "veterans"
    RECREATION = "recreation"
    STUDENT_LIFE = "student_life", "Clubs and student life"
    COMMENCEMENT = "commencement"
    ALUMNI = "alumni"


class OfficeQuerySet(models.QuerySet["Office"]):
    def in_use(self) -> Self:
        return self.filter(active=True)

    def owning(self, url: str) -> "Office | None":
        """The office with the nearest address above this page."""
        key = page_key(url)
        above = [(len(at), office) for office in self.in_use() for at in office.keys if is_under(key, at)]
        return max(above, key=lambda pair: pair[0])[1] if above else None


class Office(models.Model):
    """Found on the site, or added by an editor. A field that an editor has set is never found again."""

    kind = models.CharField(max_length=20, choices=OfficeKind, blank=True)
    name = models.CharField(max_length=200)
    url = models.URLField("home page", max_length=500, blank=True)
    addresses = models.TextField(
        blank=True, help_text="One a line. The office's pages are at or below these."
    )
    phone = models.CharField(max_length=60, blank=True)
    email = models.EmailField("e-mail", blank=True)
    location = models.CharField(max_length=300, blank=True)
    hours = models.CharField(max_length=300, blank=True, help_text="Such as Monday to Friday, 8 am to 5 pm.")
    active = models.BooleanField("in use", default=True)
    corrected = models.JSONField(default=list, editable=False, help_text="The fields that an editor has set.")
    updated_at = models.DateTimeField(auto_now=True)

    objects = OfficeQuerySet.as_manager()

    class Meta:
        ordering = ["name"]
        constraints = [
            models.UniqueConstraint(
                fields=["kind"],
                condition=~models.Q(kind=""),
                name="one_office_of_a_kind",
                violation_error_message="Another office is of this kind. Add the addresses to that one.",
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def keys(self) -> list[str]:
        return [page_key(address) for address in self.addresses.split()]


class Survey(models.Model):
    """The one row that says how current the offices and units are."""

    revision = models.BigIntegerField(default=0, help_text="Of the corpus that was surveyed.")
    next_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.revision)

    @classmethod
    def current(cls) -> "Survey":
        return cls.objects.filter(pk=1).first() or cls(pk=1)

    @classmethod
    def ask_for_another(cls) -> None:
        cls(pk=1, revision=-1).save()
