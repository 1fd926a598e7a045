"""Finding the records that editors' corrections are about, and applying them."""

import copy
from collections import defaultdict

from django.db.models import Q

from .models import KINDS, Correction, Record, Source
from .models.records import Values, as_json
from .pairing import paired


class Corrections:
    """Those that may apply to one kind of record from one source."""

    def __init__(self, source: Source, kind: str) -> None:
        self.source, self.model = source, KINDS[kind]
        applying = Q(source_key=source.key) | (Q(shared=True) if source.is_imported else Q())
        self._by_key: dict[str, list[Correction]] = defaultdict(list)
        for correction in Correction.objects.filter(applying, kind=kind).order_by("changed_at"):
            self._by_key[correction.key].append(correction)

    def among(self, key: str, given: list[Values]) -> dict[int, list[Correction]]:
        """By place in `given`, which is all that the source says under this key. The latest comes last."""
        found = defaultdict(list)
        for correction in self._by_key.get(key, ()):
            place = paired(correction.seen, given).get(correction.position)
            if place is not None and self._is_about(correction, given[place]):
                found[place].append(correction)
        return found

    def _is_about(self, correction: Correction, values: Values) -> bool:
        seen = correction.seen[correction.position]
        if correction.source_key == self.source.key or not seen:
            return True
        return self.model.of(seen).is_same_as(self.model.of(values))

    def follow(self, correction: Correction, given: list[Values], place: int) -> None:
        """Remember the record as it is now, so that it is still known after many small changes."""
        if correction.source_key == self.source.key and correction.seen != given:
            Correction.objects.filter(pk=correction.pk).update(seen=given, position=place)


def corrected(record: Record, corrections: list[Correction]) -> Record:
    """A copy, since the same records serve a preview and then the import."""
    record = copy.copy(record)
    before = {name: as_json(getattr(record, name)) for name in record.content_fields()}
    for correction in corrections:
        record.take(correction.values)
    record.corrected = sorted({name for correction in corrections for name in correction.values})
    record.normalise()
    record.original = {
        name: value
        for name, value in before.items()
        if name in record.corrected or value != as_json(getattr(record, name))
    }
    return record
