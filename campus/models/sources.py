import uuid
from datetime import timedelta

from django.db import models
from django.utils import timezone

from corpus.markup import tidy
from corpus.models import Document, Origin
from corpus.models.documents import DocumentQuerySet


class Source(models.Model):
    """Where records come from. `campus.store.replace` swaps all of one source's records at once."""

    class Kind(models.TextChoices):
        EDITOR = "editor"
        FILE = "file"
        FEED = "feed"
        PAGE = "page"

    key = models.TextField(unique=True)
    kind = models.CharField(max_length=10, choices=Kind)
    label = models.TextField()
    url = models.TextField("URL", blank=True)
    document = models.ForeignKey(Document, models.CASCADE, null=True, blank=True, related_name="+")
    counts = models.JSONField(default=dict, help_text="How many records of each kind it gave.")
    version = models.BigIntegerField(default=0, help_text="Rises with each change to its records.")
    changed_at = models.DateTimeField("last changed", default=timezone.now)

    def __str__(self) -> str:
        return self.label

    @classmethod
    def file(cls, kind: str, name: str) -> "Source":
        name = tidy(name).strip()[:200]
        return cls(key=f"file:{kind}:{name.lower()}", kind=cls.Kind.FILE, label=name)

    @classmethod
    def feed(cls, identity: int | str, label: str, url: str = "") -> "Source":
        return cls(key=f"feed:{identity}", kind=cls.Kind.FEED, label=label, url=url)

    @classmethod
    def page(cls, document: Document) -> "Source":
        key = f"page:{document.key}"
        return cls(key=key, kind=cls.Kind.PAGE, label=document.title, url=document.link, document=document)

    @classmethod
    def editors(cls) -> "Source":
        return cls(key="editor", kind=cls.Kind.EDITOR, label="Entered by an editor")

    @property
    def is_imported(self) -> bool:
        return self.kind in (self.Kind.FILE, self.Kind.FEED)

    @property
    def rank(self) -> int:
        """Lower is more trusted."""
        return {"editor": 0, "page": 2}.get(self.kind, 1)


class Correction(models.Model):
    """An editor's change to one record. It outlives the record and its source, and applies on any return."""

    source_key = models.TextField()
    shared = models.BooleanField(default=False, help_text="Whether it applies to every file and feed.")
    kind = models.CharField(max_length=20)
    key = models.TextField("record")
    seen = models.JSONField(default=list, help_text="The source's records with this key, as last read.")
    position = models.PositiveIntegerField(default=0, help_text="Which of those it is about.")
    values = models.JSONField(default=dict, help_text="What the editor wrote, by field.")
    removed = models.BooleanField(default=False)
    changed_at = models.DateTimeField("made", auto_now=True)

    class Meta:
        indexes = [models.Index(fields=["source_key", "kind"])]

    def __str__(self) -> str:
        return self.key


class Import(models.Model):
    """One change to the records of a file or feed, kept so that it can be looked at and undone."""

    KEPT_FOR = timedelta(days=90)

    source_key = models.TextField(db_index=True)
    label = models.TextField("file or feed")
    earlier_label = models.TextField(help_text="The source's name before this.")
    action = models.CharField(max_length=20, default="Imported")
    outcome = models.TextField()
    differences = models.JSONField(help_text="For each record, its `kind`, `before` and `after`.")
    retired_starter_pages = models.BooleanField(default=False)
    by = models.TextField(blank=True)
    made_at = models.DateTimeField("when", default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"{self.action} {self.label}"

    def and_later(self) -> "models.QuerySet[Import]":
        return Import.objects.filter(source_key=self.source_key, pk__gte=self.pk).order_by("-pk")


class Upload(models.Model):
    """A file that waits between its preview and its import, in the database so that any server can finish."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    name = models.TextField()
    content = models.BinaryField()
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name


class StaleDescriptions(models.Model):
    """Says that records of a kind have changed since their searchable pages were written."""

    kind = models.CharField(max_length=20)

    def __str__(self) -> str:
        return self.kind


class Extraction(models.Model):
    """Marks a document as read for facts, at one revision and by one version of the extractors."""

    document = models.OneToOneField(Document, models.CASCADE, primary_key=True, related_name="extraction")
    revision = models.BigIntegerField()
    version = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{self.document_id} at {self.revision}"

    @staticmethod
    def due(version: int) -> DocumentQuerySet:
        """The live documents that have changed since this version of the extractors read them."""
        done = Extraction.objects.filter(
            document=models.OuterRef("pk"), revision=models.OuterRef("revision"), version=version
        )
        return Document.objects.live().exclude(origin=Origin.CAMPUS).filter(~models.Exists(done))

    @staticmethod
    def mark(documents: list[Document], version: int) -> None:
        Extraction.objects.bulk_create(
            [Extraction(document=each, revision=each.revision, version=version) for each in documents],
            update_conflicts=True,
            unique_fields=["document"],
            update_fields=["revision", "version"],
        )
