from typing import Self

from django.db import models
from django.utils import timezone

from corpus.models import Document, Origin, State

from .scrapers import Scraper


class Verdict(models.TextChoices):
    WAITING = "waiting"
    ADDED = "added"
    CHANGED = "changed"
    UNCHANGED = "unchanged"
    DUPLICATE = "duplicate"
    READ = "read", "Read, not yet published"
    HELD = "held", "Held back"
    KEPT = "kept", "Kept as stored"
    SITEMAP = "sitemap"
    REDIRECT = "redirect"
    CANONICAL = "canonical", "Not canonical"
    NOINDEX = "noindex"
    ROBOTS = "robots", "Barred by robots.txt"
    LOGIN = "login", "Login wall"
    JAVASCRIPT = "javascript", "Needs JavaScript"
    SOFT_404 = "soft_404", "Soft 404"
    GONE = "gone", "Not found"
    UNREADABLE = "unreadable"
    REFUSED = "refused"
    FAILED = "failed"
    OUT_OF_SCOPE = "out_of_scope", "Out of scope"
    TRAP = "trap", "Endless series"
    OVER_BUDGET = "over_budget", "Over budget"


# The address gave a page.
FOUND = (
    *(Verdict.ADDED, Verdict.CHANGED, Verdict.UNCHANGED, Verdict.DUPLICATE),
    *(Verdict.READ, Verdict.HELD, Verdict.KEPT),
)


class Role(models.TextChoices):
    START = "start"
    LINKED = "linked"
    SERIAL = "serial"  # linked from a page like itself, as next month is from this month
    UNLINKED = "unlinked"  # stored by an earlier run, but nothing leads to it now
    SITEMAP = "sitemap"


class AddressQuerySet(models.QuerySet["Address"]):
    def answering(self) -> Self:
        """Those whose page is in answers. An upload is the editor's, whatever becomes of its address."""
        return self.filter(document__state=State.LIVE).exclude(document__origin=Origin.UPLOAD)


class Address(models.Model):
    """A URL that a scraper has met, and what became of it. The waiting ones are the crawl's queue."""

    scraper = models.ForeignKey(Scraper, models.CASCADE, related_name="addresses", db_index=False)
    key = models.TextField()
    url = models.TextField("URL")
    verdict = models.CharField("outcome", max_length=12, choices=Verdict)
    reason = models.TextField(blank=True)
    checked_at = models.DateTimeField("last met", default=timezone.now)

    met_in = models.BigIntegerField(help_text="The id of the last run that met it.")
    found_on = models.TextField(blank=True)
    role = models.CharField(max_length=10, choices=Role, default=Role.LINKED)
    depth = models.PositiveIntegerField(default=0)
    hops = models.PositiveSmallIntegerField(default=0, help_text="Redirects that led here.")
    crashes = models.PositiveSmallIntegerField(default=0, help_text="Attempts at this run that it ended.")
    points_to = models.TextField(
        blank=True, help_text="The key of its canonical page, or of where it redirects."
    )

    document = models.ForeignKey(Document, models.SET_NULL, null=True, blank=True, related_name="+")
    validators = models.JSONField(default=dict, help_text="The headers of a conditional request.")
    links = models.JSONField(default=list, help_text="Followed when the page is unchanged or failing.")
    fingerprint = models.CharField(max_length=16, blank=True)
    warning = models.TextField(blank=True, help_text="What its last reading had to leave out.")
    misses = models.PositiveIntegerField(default=0, help_text="Complete runs in a row that lacked it.")
    leaving = models.BooleanField(default=False, help_text="To be retired if an editor agrees.")
    retired = models.BooleanField(default=False, help_text="Retired once, so an editor's restoring stands.")
    excluded = models.BooleanField(default=False, help_text="Retired by a pattern, and back when that goes.")
    declined = models.CharField(
        max_length=32, blank=True, help_text="The hash of a text that was turned down."
    )
    reader_version = models.PositiveIntegerField(default=0, help_text="Of the readers that last read it.")

    objects = AddressQuerySet.as_manager()

    class Meta:
        verbose_name = "crawled URL"
        constraints = [models.UniqueConstraint(fields=["scraper", "key"], name="address_key")]
        indexes = [
            # The next URLs to fetch.
            models.Index(
                fields=["scraper", "met_in", "depth", "id"],
                condition=models.Q(verdict="waiting"),
                name="address_queue",
            )
        ]

    def __str__(self) -> str:
        return self.url
