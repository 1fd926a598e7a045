"""The one way that a source's facts are written: by imports, feeds and extraction."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TypedDict

from django.db import connection, transaction
from django.utils import timezone

from corpus.keeping import kept
from corpus.markup import tidy

from . import descriptions
from .corrections import Corrections, corrected
from .models import KINDS, Import, Record, Source
from .models.records import RecordQuerySet, Values
from .pairing import fingerprint, paired

BATCH = 500
Keep = Callable[[Record], bool]


class Difference(TypedDict):
    """What the source said of one record and what it says now. One is empty if the record came or went."""

    kind: str
    before: Values
    after: Values


@dataclass
class Changes:
    added: int = 0
    changed: int = 0
    unchanged: int = 0
    removed: int = 0
    differences: list[Difference] = field(default_factory=list, compare=False, repr=False)
    saved: Import | None = field(default=None, compare=False)

    def __bool__(self) -> bool:
        return bool(self.added or self.changed or self.removed)

    def __str__(self) -> str:
        return (
            f"{self.added} added, {self.changed} changed, {self.unchanged} unchanged, {self.removed} removed"
        )

    @property
    def removes_much(self) -> bool:
        """Over half of a few records, or over a fifth of many."""
        before = self.changed + self.unchanged + self.removed
        return self.removed > max(2, before / 2) or self.removed > max(20, before / 5)

    def note(self, kind: str, before: Values, after: Values) -> None:
        self.added += not before
        self.changed += bool(before and after)
        self.removed += not after
        self.differences.append({"kind": kind, "before": before, "after": after})


def replace(
    source: Source,
    records: Iterable[Record],
    *,
    keep: Keep = lambda record: False,
    dry_run: bool = False,
    by: str = "",
    action: str = "Imported",
) -> Changes:
    """Make these unsaved records, of any kinds, all that the source says, but for old ones to `keep`."""
    by_kind: dict[str, dict[str, list[Record]]] = defaultdict(lambda: defaultdict(list))
    for record in records:
        record.normalise()
        by_kind[record.kind][record.identity()].append(record)
    changes = Changes()
    if not by_kind and not Source.objects.filter(key=source.key).exists():
        return changes
    with transaction.atomic():
        stored = lock(source)
        kinds = by_kind.keys() | stored.counts.keys()
        for kind in kinds:
            rows = RecordQuerySet[Record](KINDS[kind]).filter(source=stored)
            write(stored, rows, by_kind.get(kind, {}), changes, keep=keep, dry_run=dry_run)
        if dry_run:
            transaction.set_rollback(True)
            return changes
        if changes and source.is_imported:
            changes.saved = _remember(stored, tidy(source.label), changes, by, action)
        if not by_kind:
            stored.delete()
        elif changes or (stored.label, stored.url) != (source.label, source.url):
            stored.label, stored.url = tidy(source.label), source.url
            stored.counts = {kind: sum(map(len, given.values())) for kind, given in by_kind.items()}
            stored.version, stored.changed_at = stored.version + 1, timezone.now()
            stored.save()
        described = source.kind != Source.Kind.PAGE and bool(kinds & descriptions.DESCRIBED.keys())
        if described:
            descriptions.mark_stale(kinds)
    if described:
        descriptions.catch_up()
    return changes


def remove_source(source: Source, *, by: str = "") -> Changes:
    return replace(source, [], by=by, action="Deleted")


@kept("campus_source", "corpus_revision")
def version() -> tuple:
    """Differs after any change to what `.live()` returns: a key for caches."""
    with connection.cursor() as cursor:  # every tool call asks, and the ORM took longer than the query
        cursor.execute(
            """SELECT count(*), max(id), sum(version), max(changed_at),
                      (SELECT epoch || ' ' || number FROM corpus_revision WHERE id = 1)
               FROM campus_source"""
        )
        return cursor.fetchone()


@kept("campus_source")
def has_records() -> bool:
    return Source.objects.exists()


def lock(source: Source) -> Source:
    fields = {"kind": source.kind, "label": tidy(source.label), "url": source.url}
    defaults = {**fields, "document_id": source.document_id}
    return Source.objects.select_for_update().get_or_create(key=source.key, defaults=defaults)[0]


def by_key(rows: RecordQuerySet) -> dict[str, list[Record]]:
    grouped = defaultdict(list)
    for row in rows.order_by("pk"):
        grouped[row.key].append(row)
    return grouped


def write(
    source: Source,
    rows: RecordQuerySet,
    records: dict[str, list[Record]],
    changes: Changes,
    *,
    keep: Keep = lambda record: False,
    dry_run: bool = False,
) -> None:
    """Put the records, by identity and with corrections, in place of these rows of a locked source."""
    model, old = rows.model, by_key(rows)
    corrections = Corrections(source, model.kind)
    compared = [f.name for f in model._meta.fields if f.name not in ("id", "source", "key", "updated_at")]
    to_write, left = [], []
    for key, namesakes in records.items():
        new, earlier = _as_edited(key, namesakes, corrections), old.pop(key, [])
        pairs = (
            paired([row.given() for row in earlier], [record.given() for record in new]) if earlier else {}
        )
        was = {place: earlier[index] for index, place in pairs.items()}
        left += [row for index, row in enumerate(earlier) if index not in pairs]
        for place, record in enumerate(new):
            record.source, record.key, record.group = source, key, record.merge_key()
            before = was.get(place)
            if before and all(getattr(before, name) == getattr(record, name) for name in compared):
                changes.unchanged += 1
                continue
            changes.note(model.kind, before.given() if before else {}, record.given())
            record.pk = before.pk if before else None
            to_write.append(record)
    gone = [row for rest in (left, *old.values()) for row in rest if not keep(row)]
    for row in gone:
        changes.note(model.kind, row.given(), {})
    if dry_run:
        return
    if gone:
        rows.filter(pk__in=[row.pk for row in gone]).delete()
    fields = [*compared, "updated_at"]
    rows.bulk_create(to_write, BATCH, update_conflicts=True, unique_fields=["id"], update_fields=fields)


def _as_edited(key: str, namesakes: list[Record], corrections: Corrections) -> list[Record]:
    """Without repeated rows and those that an editor deleted."""
    distinct = list({fingerprint(record.given()): record for record in namesakes}.values())
    given = [record.given() for record in distinct]
    deleted = set()
    for place, its_own in corrections.among(key, given).items():
        distinct[place] = corrected(distinct[place], its_own)
        for correction in its_own:
            corrections.follow(correction, given, place)
            if correction.removed:
                deleted.add(place)
    return [record for place, record in enumerate(distinct) if place not in deleted]


def _remember(stored: Source, label: str, changes: Changes, by: str, action: str) -> Import:
    Import.objects.filter(made_at__lt=timezone.now() - Import.KEPT_FOR).only("pk").delete()
    return Import.objects.create(
        source_key=stored.key,
        label=label,
        earlier_label=stored.label,
        action=action,
        outcome=str(changes),
        differences=changes.differences,
        by=by,
    )
