"""What editors write for the chat."""

import re
from datetime import date
from typing import Any, Self

from django.core.exceptions import ValidationError
from django.core.validators import DomainNameValidator
from django.db import models

from corpus.addresses import is_web_address, page_key
from corpus.models import Document, State

ICONS = ("chat", "cap", "money", "book", "home", "car", "heart", "calendar", "shield", "search")
OWN_PAGE = re.compile(r"/documents/([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})")


def lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def page_addresses(text: str) -> None:
    for line in lines(text):
        if not (is_web_address(line) or OWN_PAGE.match(line)):
            raise ValidationError(f"“{line}” is not a page's address. Start it with https://.")


class Category(models.Model):
    """A card of example questions on the empty chat page."""

    name = models.CharField(max_length=60)
    icon = models.CharField(max_length=10, choices=[(icon, icon.title()) for icon in ICONS], default="chat")
    examples = models.TextField("example questions", help_text="One a line.")
    position = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["position", "pk"]
        verbose_name = "category card"

    def __str__(self) -> str:
        return self.name

    @property
    def questions(self) -> list[str]:
        return lines(self.examples)


class CuratedAnswerQuerySet(models.QuerySet["CuratedAnswer"]):
    def in_force(self, today: date) -> Self:
        return self.exclude(expires_on__lt=today)


class CuratedAnswer(models.Model):
    """An editor's answer, given whenever a question means the same as one of its examples."""

    examples = models.TextField(
        "example questions", help_text="One a line. A few different wordings catch more students."
    )
    answer = models.TextField(help_text="Markdown.")
    owner = models.CharField(max_length=200, help_text="The person or office that keeps it true.")
    expires_on = models.DateField(null=True, blank=True, help_text="The last day on which it is given.")
    source_urls = models.TextField(
        "source pages",
        blank=True,
        validators=[page_addresses],
        help_text="One address a line. When one of them changes, this answer is flagged until saved again.",
    )
    source_hashes = models.JSONField(default=dict, editable=False)
    reviewed_at = models.DateTimeField(auto_now=True)

    objects = CuratedAnswerQuerySet.as_manager()

    def __str__(self) -> str:
        return next(iter(self.questions), "")

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.source_hashes = self._current_hashes()
        super().save(*args, **kwargs)

    @property
    def questions(self) -> list[str]:
        return lines(self.examples)

    def source_pages(self) -> dict[str, Document | None]:
        """Each source address with its document, if the corpus has it."""
        documents = Document.objects.filter(state=State.LIVE).defer("source", "text", "links")
        return {
            url: (
                documents.filter(token=own[1])
                if (own := OWN_PAGE.match(url))
                else documents.filter(key=page_key(url))
            ).first()
            for url in lines(self.source_urls)
        }

    def changed_sources(self) -> list[str]:
        """The source pages that have changed, gone or arrived since an editor last saved this."""
        return [url for url, now in self._current_hashes().items() if now != self.source_hashes.get(url)]

    def _current_hashes(self) -> dict[str, str]:
        return {url: page.text_hash if page else "" for url, page in self.source_pages().items()}


class WebSearchDomain(models.Model):
    """A site that Claude may search as a last resort. With none listed, web search is off."""

    domain = models.CharField(
        max_length=200,
        unique=True,
        validators=[DomainNameValidator(accept_idna=False)],
        help_text="Such as studentaid.gov, with no https://. Its subdomains are included.",
    )

    def __str__(self) -> str:
        return self.domain
