"""What editors write for the chat."""

import re
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import DomainNameValidator
from django.db import models

from campus.models import OfficeKind
from chat.standards.standard import standards
from corpus.addresses import is_web_address, page_key
from corpus.models import Document, Origin, State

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


class CuratedAnswer(models.Model):
    """What editors have decided for one entry of the answer book, or an entry of their own."""

    standard = models.CharField("standard question", max_length=60, blank=True, default="")
    question = models.CharField(
        "public wording",
        max_length=200,
        blank=True,
        default="",
        help_text="Your own words for the question. Students may be offered them as a follow-up.",
    )
    examples = models.TextField(
        "other wordings", blank=True, help_text="One a line. They help to match, and students never see them."
    )
    answer = models.TextField(help_text="Markdown.")
    owner = models.CharField(max_length=200, help_text="The office that keeps it true. Students see this.")
    office = models.CharField(
        max_length=20, choices=OfficeKind, blank=True, default="", help_text="Where the book lists it."
    )
    expires_on = models.DateField(null=True, blank=True, help_text="The last day on which it is given.")
    source_urls = models.TextField(
        "source pages",
        blank=True,
        validators=[page_addresses],
        help_text="One address a line. If a fact of the answer leaves them, it is held until you review it.",
    )
    off = models.BooleanField(
        "switched off", default=False, help_text="The question is then searched like any other."
    )
    reviewed_at = models.DateTimeField(auto_now=True)

    # An owner who was entered before owners were shown may be a private note.
    owner_is_public = models.BooleanField(default=False, editable=False)
    is_filed = models.BooleanField(
        default=False, editable=False, help_text="Its standard question was sought."
    )
    source_hashes = models.JSONField(default=dict, editable=False, help_text="When an editor last saved it.")
    rests_on = models.JSONField(
        null=True, editable=False, help_text="By address, the lines that said it then."
    )
    quotes = models.JSONField(default=dict, editable=False, help_text="Those lines as they stand now.")
    checked_hashes = models.JSONField(null=True, editable=False, help_text="When they were last compared.")
    problem = models.TextField(blank=True, default="", editable=False, help_text="Why it is held.")

    class Meta:
        verbose_name, verbose_name_plural = "answer", "answer book"
        constraints = [
            models.UniqueConstraint(
                fields=["standard"],
                condition=~models.Q(standard=""),
                name="one_answer_a_question",
                violation_error_message="That standard question has an answer already. Change that one.",
            )
        ]

    def __str__(self) -> str:
        standard = standards().get(self.standard)
        return standard.asks if standard else next(iter(self.questions), self.standard)

    def save(self, *args: Any, **kwargs: Any) -> None:
        """Saving is reviewing."""
        if not self.office and self.standard in standards():
            self.office = standards()[self.standard].office
        self.source_hashes = hashes_of(self.source_pages())
        self.rests_on, self.checked_hashes, self.problem = None, None, ""
        super().save(*args, **kwargs)

    @property
    def key(self) -> str:
        return self.standard if self.standard in standards() else f"own-{self.pk}"

    @property
    def questions(self) -> list[str]:
        return lines(f"{self.question}\n{self.examples}")

    def source_pages(self) -> dict[str, Document | None]:
        return {url: page_at(url) for url in lines(self.source_urls)}


def page_at(url: str) -> Document | None:
    """The live document that a citation leads to: the page itself, or else a summary of it."""
    documents = Document.objects.filter(state=State.LIVE).defer("source", "text", "links")
    if own := OWN_PAGE.match(url):
        return documents.filter(token=own[1]).first()
    key = page_key(url)
    found = documents.filter(key__in=[key, f"{Origin.STARTER}:{key}"])
    return min(found, key=lambda document: document.key != key, default=None)


def hashes_of(pages: dict[str, Document | None]) -> dict[str, str]:
    return {url: page.text_hash if page else "" for url, page in pages.items()}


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
