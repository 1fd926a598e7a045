"""Which earlier import a file updates, judged by the records in it and not by its name alone."""

import re
import uuid
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import PurePath

from django.db.models import QuerySet

from campus.models import KINDS, Record, Source
from campus.models.records import RecordQuerySet

COPY_MARK = re.compile(r"(?i)(?: ?\(\d{1,3}\)|[ _-]+(?:copy|v\d+|final|new|updated|revised))+$")
SHARE_OF_FIELDS = 0.75  # with fewer, a file adds details to an earlier one
MOST_NAMESAKES = 50


@dataclass(frozen=True)
class Target:
    """Where a file's records go."""

    source: Source
    earlier: Source | None = None
    rest: list[Record] = field(default_factory=list)
    """The earlier file's other records, where this one only amends some."""

    def __str__(self) -> str:
        if not self.earlier:
            return "It replaces no earlier import."
        if self.rest:
            return f"It updates some records of {self.earlier}, and leaves the others."
        return f"It replaces {self.earlier}."


def earlier_files(kind: str) -> QuerySet[Source]:
    return Source.objects.filter(kind=Source.Kind.FILE, counts__has_key=kind).order_by("-changed_at")


def in_place_of(earlier: Source | None, kind: str, name: str) -> Target:
    source = Source.file(kind, name)
    if earlier:
        source.key = earlier.key
    elif Source.objects.filter(key=source.key).exists():
        source.key += f" {uuid.uuid4().hex}"
    return Target(source, earlier)


def named(kind: str, name: str) -> Target:
    """The import that has or first had this name, or else a new one."""
    files, wanted = earlier_files(kind), Source.file(kind, name)
    earlier = files.filter(label__iexact=wanted.label).first() or files.filter(key=wanted.key).first()
    return in_place_of(earlier, kind, name)


def likeliest(kind: str, name: str, records: list[Record]) -> Target:
    files = list(earlier_files(kind))
    new = defaultdict(list)
    for record in records if files else ():
        new[record.identity()].append(record)
    namesake = next(
        (file for file in files if file.label.lower() == Source.file(kind, name).label.lower()), None
    )
    overlaps = [_Overlap(file, kind, new) for file in files]
    for each in sorted(overlaps, key=lambda each: (each.file != namesake, -len(each.shared))):
        if not each.shared:
            continue
        is_copy = _bare(each.file.label) == _bare(name)
        if each.file == namesake or (
            each.has_same_fields and (is_copy or len(each.shared) >= len(each.rest))
        ):
            return in_place_of(each.file, kind, name)
        if each.has_same_fields and not namesake and {row.key for row in each.shared} == new.keys():
            return Target(each.file, each.file, [KINDS[kind].of(row.given()) for row in each.rest])
    return in_place_of(namesake, kind, name)


class _Overlap:
    """An earlier file's rows, as those that the new records speak of and the rest."""

    def __init__(self, file: Source, kind: str, new: dict[str, list[Record]]) -> None:
        self.file = file
        self.shared: list[Record] = []
        self.rest: list[Record] = []
        rows = RecordQuerySet[Record](KINDS[kind]).filter(source=file)
        for row in rows if not new.keys().isdisjoint(rows.values_list("key", flat=True)) else ():
            is_shared = any(map(row.is_same_as, new.get(row.key, [])[:MOST_NAMESAKES]))
            (self.shared if is_shared else self.rest).append(row)
        had = _filled(self.shared)
        has = _filled([record for key in {row.key for row in self.shared} for record in new[key]])
        self.has_same_fields = len(had & has) >= SHARE_OF_FIELDS * len(had)


def _filled(records: list[Record]) -> set[str]:
    return {name for record in records for name, value in record.given().items() if value is not False}


def _bare(name: str) -> str:
    """`Schedule (1).csv` is a browser's second download of `schedule.csv`."""
    return COPY_MARK.sub("", PurePath(name[:200]).stem).lower()
