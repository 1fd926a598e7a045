"""Undoing an import."""

from django.db import transaction

from corpus import lifecycle
from corpus.models import Document, Origin, State

from . import store
from .models import KINDS, Import, Record, Source
from .models.records import RecordQuerySet, Values
from .pairing import fingerprint


@transaction.atomic
def undo(made: Import, *, by: str = "") -> store.Changes:
    """Put its source back as it was before, so later imports of that source go too. This can be undone."""
    source = store.lock(Source(key=made.source_key, kind=made.source_key.partition(":")[0], label=made.label))
    records: dict[tuple[str, str], Record] = {}
    for kind in source.counts:
        rows = RecordQuerySet[Record](KINDS[kind]).filter(source=source)
        records.update(_entry(kind, row.given()) for row in rows)
    for later in made.and_later().iterator(chunk_size=1):
        for each in later.differences:
            if each["after"]:
                records.pop(_entry(each["kind"], each["after"])[0], None)
        records.update(_entry(each["kind"], each["before"]) for each in later.differences if each["before"])
    if made.retired_starter_pages:
        lifecycle.restore(Document.objects.filter(origin=Origin.STARTER, state=State.RETIRED))
    source.label = made.earlier_label
    return store.replace(source, records.values(), by=by, action="Undid an import of")


def _entry(kind: str, values: Values) -> tuple[tuple[str, str], Record]:
    record = KINDS[kind].of(values)
    return (kind, fingerprint(record.given())), record
