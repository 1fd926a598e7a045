from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from scraper import credentials
from scraper.schedules import Schedule, next_time, validate_cron
from scraper.scope import Scope, absolute


def lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


class Scraper(models.Model):
    """A site to crawl or a feed to read, and when."""

    class Kind(models.TextChoices):
        SITE = "site", "Website"
        ICAL = "ical", "iCalendar feed"
        JSON = "json", "JSON API"

    class Paging(models.TextChoices):
        LINK = "link", "Each reply links to the next, or there is only one"
        PAGE = "page", "A page number"
        OFFSET = "offset", "An offset: the number of records read so far"
        CURSOR = "cursor", "A cursor that each reply gives"

    name = models.CharField(max_length=200, unique=True)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.SITE)
    paused = models.BooleanField(default=False, help_text="A paused scraper fetches nothing.")
    start_urls = models.TextField("start URLs", blank=True, help_text="One a line. A feed has just one.")

    sitemap = models.CharField(
        max_length=2000, blank=True, help_text="Its URL, if robots.txt does not name it already."
    )
    include = models.TextField(
        blank=True,
        help_text="Follow only these, one a line, such as /financial-aid/*. Empty means the whole site.",
    )
    exclude = models.TextField(blank=True, help_text="Never follow these, such as /news/* or *?print=*")
    selector = models.CharField(
        "content selector",
        max_length=200,
        blank=True,
        help_text="A CSS selector such as #content. Empty finds the content by itself.",
    )
    scripted = models.TextField(
        "run JavaScript on",
        blank=True,
        default="",
        db_default="",
        help_text="Pages that a script completes, such as /hours/*. An empty page needs no entry.",
    )
    page_budget = models.PositiveIntegerField(
        default=2000,
        validators=[MinValueValidator(1), MaxValueValidator(100_000)],
        help_text="The most pages that one run fetches.",
    )
    delay = models.FloatField(
        default=0.5,
        validators=[MinValueValidator(0), MaxValueValidator(120)],
        help_text="Seconds between requests.",
    )

    fills = models.CharField(max_length=20, blank=True, help_text="The campus table that the feed fills.")
    records_path = models.CharField(
        "list of records",
        max_length=200,
        blank=True,
        help_text="Where a reply holds its records, such as data.items. Empty finds the list by itself.",
    )
    mapping = models.TextField(
        "field mapping",
        blank=True,
        help_text="One a line, such as title = event.name. Fields with obvious names need none.",
    )
    paging = models.CharField(max_length=10, choices=Paging, default=Paging.LINK)
    page_parameter = models.CharField(
        max_length=60, blank=True, help_text="The URL parameter, if not called page, offset or cursor."
    )
    next_path = models.CharField(
        "next link or cursor",
        max_length=200,
        blank=True,
        help_text="Where a reply holds it, such as meta.after. Empty tries the usual places.",
    )
    rows_left_out = models.PositiveIntegerField(default=0, editable=False, help_text="By the last reading.")

    credential_scheme = models.CharField("log in with", max_length=10, choices=credentials.Scheme, blank=True)
    credential_name = models.CharField(
        "name", max_length=100, blank=True, help_text="The user name, header or URL parameter."
    )
    sealed_secret = models.TextField(blank=True, editable=False)

    schedule = models.CharField(max_length=10, choices=Schedule, default=Schedule.WEEKLY)
    cron = models.CharField(
        max_length=100, blank=True, validators=[validate_cron], help_text="In the campus's time zone."
    )
    next_run_at = models.DateTimeField("next run", null=True, blank=True, editable=False)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.paused:
            self.next_run_at = None
        elif self.next_run_at is None:
            self.next_run_at = next_time(self.schedule, self.cron)
        super().save(*args, **kwargs)

    @property
    def starts(self) -> list[str]:
        return [absolute(line) for line in lines(self.start_urls)]

    @property
    def seeds(self) -> list[str]:
        return [*self.starts, absolute(self.sitemap)] if self.sitemap else self.starts

    @property
    def scope(self) -> Scope:
        return Scope(self.seeds, lines(self.include), lines(self.exclude))

    @property
    def field_mapping(self) -> dict[str, str]:
        pairs = (line.partition("=") for line in lines(self.mapping))
        return {field.strip().lower().replace(" ", "_"): path.strip() for field, _, path in pairs}

    @property
    def credential(self) -> credentials.Credential | None:
        if not self.credential_scheme:
            return None
        credential = credentials.unseal(self.sealed_secret, self.credential_scheme, self.credential_name)
        return credential if credential and any(map(credential.covers, self.seeds)) else None

    @property
    def lacks_credential(self) -> bool:
        return bool(self.credential_scheme) and self.credential is None
