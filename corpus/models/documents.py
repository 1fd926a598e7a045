import uuid
from dataclasses import replace
from typing import Self

from django.contrib.postgres.indexes import HashIndex
from django.db import models
from django.db.models.functions import Upper
from django.utils import timezone

from corpus.addresses import page_key
from corpus.page import RECOGNISED_NOTE, Page, stem_of

FILES_ON_SITES = (".pdf", ".docx", ".xlsx", ".pptx", ".csv")


class Origin(models.TextChoices):
    STARTER = "starter", "Starter summary"
    CORPUS = "corpus"
    SCRAPER = "scraper"
    UPLOAD = "upload"
    CAMPUS = "campus", "Campus facts"


# Summaries and facts cite a real page without standing in for it.
CITING = (Origin.STARTER, Origin.CAMPUS)


class State(models.TextChoices):
    LIVE = "live"
    HIDDEN = "hidden"  # by an editor; stays so when the page is read again
    RETIRED = "retired"  # gone from its source; live again when the page is read again
    DELETED = "deleted"  # by an editor; erased once it has not been restored for a while


class DocumentQuerySet(models.QuerySet["Document"]):
    def live(self) -> Self:
        """The documents that search may return."""
        return self.filter(state=State.LIVE, copy_of=None)

    def under(self, url_prefix: str) -> Self:
        """The pages at or below an address, however it is spelt."""
        key = page_key(url_prefix)
        below = [models.Q(key__startswith=key + mark) for mark in "/?#"]
        return self.filter(models.Q(models.Q(key=key), *below, _connector=models.Q.OR))

    def deleted_while_hidden(self) -> Self:
        changes = self.model.changes.field.model._default_manager.filter(document=models.OuterRef("pk"))
        before = models.Subquery(changes.filter(kind="deleted").order_by("-pk").values("state_before")[:1])
        return self.filter(state=State.DELETED).alias(before=before).filter(before=State.HIDDEN)


class Document(models.Model):
    """One page or file. Write it through `corpus.ingest` and `corpus.lifecycle`, so search keeps up."""

    OF_THE_LAST_READING = [
        *("origin", "source", "url", "name", "stem", "put_back"),
        *("read_hash", "reader_version", "unread_pictures", "checked_at"),
    ]

    # The row and its token are its identity. The key is only how its source finds it again.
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
    name = models.TextField(blank=True, db_default="", default="", help_text="Of the file it was read from.")
    stem = models.TextField(blank=True, db_default="", default="", help_text="What its file is known by.")
    version = models.PositiveIntegerField(db_default=1, default=1)
    put_back = models.BooleanField(db_default=False, default=False, help_text="An editor restored this text.")
    hidden_by_rule = models.BooleanField(db_default=False, default=False)
    replaced_by = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    read_hash = models.CharField(max_length=32, db_default="", default="", help_text="Of the page as read.")
    reader_version = models.PositiveIntegerField(db_default=0, default=0, db_index=True)
    unread_pictures = models.PositiveIntegerField(db_default=0, default=0, db_index=True)
    revision = models.BigIntegerField(db_index=True, help_text="The corpus revision of its last change.")
    changed_at = models.DateTimeField(default=timezone.now)
    checked_at = models.DateTimeField("last checked", default=timezone.now)

    objects = DocumentQuerySet.as_manager()

    class Meta:
        indexes = [
            HashIndex(fields=["text_hash"], name="document_text_hash"),  # finding identical copies
            # Finding what an upload may replace.
            models.Index(fields=["stem"], name="document_stem"),
            models.Index(Upper("title"), condition=models.Q(origin="upload"), name="upload_title"),
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def is_editors(self) -> bool:
        """An editor chose this text, so no crawl replaces it unasked."""
        return self.origin == Origin.UPLOAD or self.put_back

    @property
    def is_recognised(self) -> bool:
        return self.title.endswith(RECOGNISED_NOTE)

    def key_beside(self, key: str) -> str:
        """A key of its own, under the same section rules as the given one."""
        return f"{key}#{self.token.hex[:8]}"

    def take_from(self, page: Page) -> None:
        self.source, self.url, self.name = page.markdown, page.url, page.name
        self.checked_at, self.put_back = timezone.now(), False
        self.unread_pictures = len(page.pictures) if page.content else 0
        if self.origin in CITING:
            self.stem = ""
        elif self.origin == Origin.UPLOAD or not page.url:
            self.stem = stem_of(page.name)
        else:  # of a site's addresses, only a file's names something that an editor might also upload
            self.stem = stem_of(page.key) if page.key.endswith(FILES_ON_SITES) else ""

    def as_page(self) -> Page:
        file = StoredFile.objects.filter(document=self).first()
        page = Page(self.source, self.url, self.title, self.name, self.site)
        return replace(page, content=bytes(file.content), is_whole=file.is_whole) if file else page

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
    is_whole = models.BooleanField(default=False, help_text="It hides nothing, so it may be downloaded.")

    def __str__(self) -> str:
        return self.name
