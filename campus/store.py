"""The one way that facts are written: by imports, feeds, extraction and editors."""

import hashlib
import json
import uuid
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import connection, transaction
from django.db.models import F
from django.utils import timezone

from corpus.markup import tidy

from . import descriptions
from .models import KINDS, Correction, Record, Source

BATCH = 500
Keep = Callable[[Record], bool]


@dataclass
class Changes:
    added: int = 0
    changed: int = 0
    unchanged: int = 0
    removed: int = 0

    def __bool__(self) -> bool:
        return bool(self.added or self.changed or self.removed)

    def __str__(self) -> str:
        return ", ".join(f"{count} {what}" for what, count in vars(self).items())


def replace(
    source: Source, records: Iterable[Record], *, keep: Keep = lambda record: False, dry_run: bool = False
) -> Changes:
    """Make these unsaved records, of any kinds, all that the source says, but for old ones to `keep`."""
    by_kind = defaultdict(list)
    for record in records:
        record.normalise()
        by_kind[record.kind].append(record)
    changes = Changes()
    if not by_kind and not Source.objects.filter(key=source.key).exists():
        return changes
    with transaction.atomic():
        stored = _lock(source)
        kinds = by_kind.keys() | stored.counts.keys()
        for kind in kinds:
            _replace_kind(stored, KINDS[kind], by_kind.get(kind, []), keep, changes, dry_run)
        if dry_run:
            transaction.set_rollback(True)
            return changes
        if not by_kind:
            stored.delete()
        elif changes or (stored.label, stored.url) != (source.label, source.url):
            stored.label, stored.url = tidy(source.label), source.url
            stored.counts = {kind: len(given) for kind, given in by_kind.items()}
            stored.version, stored.changed_at = stored.version + 1, timezone.now()
            stored.save()
        described = source.kind != Source.Kind.PAGE and bool(kinds & descriptions.DESCRIBED.keys())
        if described:
            descriptions.mark_stale(kinds)
    if described:
        descriptions.catch_up()
    return changes


def remove_source(source: Source) -> Changes:
    return replace(source, [])


@transaction.atomic
def save_edit(record: Record, fields: Iterable[str]) -> None:
    """Save an editor's new record, or their change to these fields of a stored one."""
    record.normalise()
    if record.pk is None:
        record.source, record.key = _lock(Source.editors()), uuid.uuid4().hex
    elif record.source.kind != Source.Kind.EDITOR:
        correction = _correction_of(record)
        correction.values |= json.loads(_as_json({name: getattr(record, name) for name in fields}))
        if correction.values:
            correction.save()
        record.corrected = sorted(correction.values)
    record.group, record.updated_at = record.merge_key(), timezone.now()
    record.save()
    _edited([record])


@transaction.atomic
def delete_records(records: Iterable[Record]) -> None:
    """Delete records for an editor, so that their sources do not bring them back."""
    records = list(records)
    for record in records:
        if record.source.kind != Source.Kind.EDITOR:
            correction = _correction_of(record)
            correction.removed = True
            correction.save()
        record.delete()
    _edited(records)


def version() -> tuple:
    """Differs after any change to what `.live()` returns: a key for caches."""
    with connection.cursor() as cursor:  # every tool call asks, and the ORM took longer than the query
        cursor.execute(
            """SELECT count(*), max(id), sum(version), max(changed_at),
                      (SELECT epoch || ' ' || number FROM corpus_revision WHERE id = 1)
               FROM campus_source"""
        )
        return cursor.fetchone()


def _lock(source: Source) -> Source:
    fields = {"kind": source.kind, "label": tidy(source.label), "url": source.url}
    defaults = {**fields, "document_id": source.document_id}
    return Source.objects.select_for_update().get_or_create(key=source.key, defaults=defaults)[0]


def _replace_kind(
    source: Source, model: type[Record], records: list[Record], keep: Keep, changes: Changes, dry_run: bool
) -> None:
    rows = model._default_manager
    old = {row.key: row for row in rows.filter(source=source)}
    corrections = {c.key: c for c in Correction.objects.filter(source_key=source.key, kind=model.kind)}
    compared = [f.name for f in model._meta.fields if f.name not in ("id", "source", "key", "updated_at")]
    to_write = []
    for key, record in _keyed(records).items():
        if correction := corrections.get(key):
            if correction.removed:
                continue
            _correct(record, correction)
        record.source, record.key, record.group = source, key, record.merge_key()
        before = old.pop(key, None)
        if before and all(getattr(before, name) == getattr(record, name) for name in compared):
            changes.unchanged += 1
            continue
        changes.added += before is None
        changes.changed += before is not None
        record.pk = before.pk if before else None
        to_write.append(record)
    gone = [row.pk for row in old.values() if not keep(row)]
    changes.removed += len(gone)
    if not dry_run:
        if gone:
            rows.filter(pk__in=gone).delete()
        rows.bulk_create(
            to_write,
            BATCH,
            update_conflicts=True,
            unique_fields=[model._meta.pk.name],
            update_fields=[*compared, "updated_at"],
        )


def _keyed(records: list[Record]) -> dict[str, Record]:
    """Records that share an identity are told apart by content, so a correction never lands on another."""
    distinct = {_content(record): record for record in records}
    identities = {content: record.identity() for content, record in distinct.items()}
    uses = Counter(identities.values())
    return {
        identity if uses[identity] == 1 else f"{identity} #{content}": distinct[content]
        for content, identity in identities.items()
    }


def _content(record: Record) -> str:
    values = [getattr(record, name) for name in record.content_fields()]
    return hashlib.blake2b(_as_json(values).encode(), digest_size=8).hexdigest()


def _as_json(value: Any) -> str:
    return json.dumps(value, cls=DjangoJSONEncoder)


def _correct(record: Record, correction: Correction) -> None:
    for field in record._meta.fields:
        if field.name in correction.values:
            setattr(record, field.name, field.to_python(correction.values[field.name]))
    record.corrected = sorted(correction.values)
    record.normalise()


def _correction_of(record: Record) -> Correction:
    _lock(record.source)
    identity = {"source_key": record.source.key, "kind": record.kind, "key": record.key}
    return Correction.objects.filter(**identity).first() or Correction(**identity)


def _edited(records: list[Record]) -> None:
    Source.objects.filter(pk__in={record.source_id for record in records}).update(version=F("version") + 1)
    descriptions.mark_stale({record.kind for record in records})
    descriptions.catch_up()
