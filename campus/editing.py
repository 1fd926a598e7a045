"""Editors' changes to records. Those to a source's records are kept as corrections."""

import uuid
from collections import defaultdict
from collections.abc import Iterable, Iterator

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from . import descriptions, store
from .corrections import Corrections
from .models import KINDS, Correction, Record, Source
from .models.records import RecordQuerySet, as_json

IMPORTED = [Source.Kind.FILE, Source.Kind.FEED]


@transaction.atomic
def save_edit(record: Record, fields: Iterable[str]) -> None:
    """Save an editor's new record, or their change to these fields of a stored one."""
    record.normalise()
    if record.pk is None:
        record.source, record.key = store.lock(Source.editors()), uuid.uuid4().hex
    if record.source.kind == Source.Kind.EDITOR:
        record.group, record.updated_at = record.merge_key(), timezone.now()
        record.save()
        _edited([record.source], record.kind)
    elif values := {name: as_json(getattr(record, name)) for name in fields}:
        for _, correction in _corrections_of(record.source, [record]):
            correction.values |= values
            correction.save()
            _correct_again(correction)


@transaction.atomic
def delete_records(records: Iterable[Record]) -> None:
    """Delete records for an editor, so that their sources do not bring them back."""
    batches = defaultdict(list)
    for record in records:
        batches[record.source, record.kind].append(record)
    for (source, kind), batch in batches.items():
        rows = RecordQuerySet[Record](KINDS[kind])
        others = rows.filter(source__kind__in=IMPORTED, key__in={record.key for record in batch})
        twins = store.by_key(others.exclude(source=source))
        for row, correction in _corrections_of(source, batch) if source.kind != Source.Kind.EDITOR else ():
            if any(map(row.is_same_as, twins[row.key])):  # the editor means this source's copy alone
                correction.pk, correction.shared = None, False
            correction.removed = True
            correction.save()
        rows.filter(pk__in=[record.pk for record in batch]).delete()
        _edited([source], kind)


@transaction.atomic
def forget(correction: Correction) -> bool:
    """Let the source's own words back in. False if they only return when it is next read."""
    rows = RecordQuerySet[Record](KINDS[correction.kind]).filter(key=correction.key)
    known = all(set(row.corrected) <= row.original.keys() for row in rows)
    correction.delete()
    _correct_again(correction)
    return known and not correction.removed


def _corrections_of(source: Source, records: list[Record]) -> Iterator[tuple[Record, Correction]]:
    """For each of these records that is still stored, its latest correction or a new one."""
    store.lock(source)
    kind, wanted = records[0].kind, {record.pk for record in records}
    corrections = Corrections(source, kind)
    rows = RecordQuerySet[Record](KINDS[kind]).filter(
        source=source, key__in={record.key for record in records}
    )
    for key, namesakes in store.by_key(rows).items():
        given = [row.given() for row in namesakes]
        made = corrections.among(key, given)
        for place, row in enumerate(namesakes):
            if row.pk in wanted:
                fresh = Correction(kind=kind, key=key, shared=source.is_imported)
                correction = made.get(place, [fresh])[-1]
                correction.source_key, correction.seen, correction.position = source.key, given, place
                yield row, correction


def _correct_again(correction: Correction) -> None:
    """Rewrite the records that it may be about, from what their sources gave."""
    model = KINDS[correction.kind]
    rows = RecordQuerySet[Record](model).filter(key=correction.key)
    sources = Source.objects.filter(pk__in=rows.values("source")).order_by("pk").select_for_update()
    scope = (
        sources.filter(kind__in=IMPORTED) if correction.shared else sources.filter(key=correction.source_key)
    )
    for source in scope:
        own = rows.filter(source=source)
        records = [model.of(row.given() | {"weight": row.weight}) for row in own.order_by("pk")]
        for record in records:
            record.normalise()
        store.write(source, own, {correction.key: records}, store.Changes())
    _edited(scope, correction.kind)


def _edited(sources: Iterable[Source], kind: str) -> None:
    Source.objects.filter(pk__in=[source.pk for source in sources]).update(version=F("version") + 1)
    descriptions.mark_stale({kind})
    descriptions.catch_up()
