import uuid
from typing import Self

from django.contrib.postgres.indexes import HashIndex
from django.db import models
from django.utils import timezone

from corpus.addresses import page_key


class Origin(models.TextChoices):
    STARTER = "starter", "Starter summary"
    CORPUS = "corpus"
    SCRAPER = "scraper"
    UPLOAD = "upload"
    CAMPUS = "campus", "Campus facts"


class State(models.TextChoices):
    LIVE = "live"
    HIDDEN = "hidden"  # by an editor; stays so when the page is read again
    RETIRED = "retired"  # gone from its source; live again when the page is read again


class DocumentQuerySet(models.QuerySet["Document"]):
    def live(self) -> Self:
        """The documents that search may return."""
        return self.filter(state=State.LIVE, copy_of=None)

    def under(self, url_prefix: str) -> Self:
        """The pages at or below an address, however it is spelt."""
        key = page_key(url_prefix)
        return self.filter(
            models.Q(key=key) | models.Q(key__startswith=f"{key}/") | models.Q(key__startswith=f"{key}?")
        )


class Document(models.Model):
    """One page or file. Write it through `corpus.ingest` and `corpus.lifecycle`, so search keeps up."""

    key = models.TextField(unique=True, help_text="The same for every spelling of the address.")
    token = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    url = models.TextField("URL", blank=True)
    title = models.TextField()
    site = models.TextField(blank=True, help_text="The office or department whose site holds the page.")
    origin = models.CharField(max_length=10, choices=Origin)
    state = models.CharField(max_length=10, choices=State, default=State.LIVE)
    source = models.TextField(help_text="The Markdown as it was read.")
    text = models.TextField(help_text="The Markdown without navigation.")
    text_hash = models.CharField(max_length=32)
    copy_of = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="copies")
    links = models.JSONField(default=dict, help_text="Link text by the key of the page linked to.")
    revision = models.BigIntegerField(db_index=True, help_text="The corpus revision of its last change.")
    changed_at = models.DateTimeField(default=timezone.now)
    checked_at = models.DateTimeField("last checked", default=timezone.now)

    objects = DocumentQuerySet.as_manager()

    class Meta:
        indexes = [HashIndex(fields=["text_hash"], name="document_text_hash")]  # finding identical copies

    def __str__(self) -> str:
        return self.title

    @property
    def link(self) -> str:
        """Where a citation leads: the source, or else the document's own page."""
        return self.link_to(None)

    def link_to(self, page: int | None) -> str:
        """The link, opened at a page if the document is a PDF."""
        return self.address(self.url, self.token, page)

    @staticmethod
    def address(url: str, token: uuid.UUID, page: int | None) -> str:
        if page is None:
            return url or f"/documents/{token}"
        return f"{url.split('#')[0] or f'/documents/{token}/file'}#page={page}"


class ChunkQuerySet(models.QuerySet["Chunk"]):
    def live(self) -> Self:
        return self.filter(document__state=State.LIVE)


class Chunk(models.Model):
    document = models.ForeignKey(Document, models.CASCADE, related_name="chunks", db_index=False)
    position = models.PositiveIntegerField()
    section = models.TextField(blank=True)
    text = models.TextField(help_text="Markdown, with links.")
    overlap = models.PositiveIntegerField(
        default=0, help_text="Leading characters that the last chunk has too."
    )
    page = models.PositiveIntegerField(null=True, blank=True, help_text="The page of a PDF.")
    text_hash = models.UUIDField(db_index=True, help_text="Of the text that is embedded.")

    objects = ChunkQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["document", "position"], name="chunk_position")]

    def __str__(self) -> str:
        return self.section or self.text[:60]


class StoredFile(models.Model):
    """An uploaded file, kept in the database so that servers share no disk."""

    document = models.OneToOneField(Document, models.CASCADE, primary_key=True, related_name="file")
    name = models.TextField()
    content = models.BinaryField()

    def __str__(self) -> str:
        return self.name
