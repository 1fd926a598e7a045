"""What every kind of fact shares: a source, an identity, and merging with other sources' records."""

import copy
import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, date, datetime, time
from functools import cache
from typing import Any, ClassVar, Self, TypeVar

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils import timezone

from corpus.markup import tidy
from corpus.models import State

from .sources import Source

R = TypeVar("R", bound="Record")
Values = dict[str, Any]
"""A record's filled fields, as JSON holds them."""
KEY_LENGTH = 400  # keeps a key within what PostgreSQL can index


def folded(*parts: object) -> str:
    """The parts as one key, without letter case, accents or punctuation."""
    text = unicodedata.normalize("NFKD", "|".join(str(part or "") for part in parts)).casefold()
    return " ".join(re.findall(r"[\w|+#]+", re.sub("[\u0300-\u036f'’]", "", text)))[:KEY_LENGTH]


def is_blank(value: object) -> bool:
    return value in (None, "", [])


def agree(one: str, other: str) -> bool:
    """A blank agrees with anything."""
    return not one or not other or folded(one) == folded(other)


def as_json(value: Any) -> Any:
    if isinstance(value, datetime):
        value = value.astimezone(UTC)
    return value.isoformat() if isinstance(value, date | time) else value


class RecordQuerySet(models.QuerySet[R]):
    def live(self) -> Self:
        """Without the records of hidden and retired pages."""
        return self.filter(
            models.Q(source__document=None) | models.Q(source__document__state=State.LIVE)
        ).select_related("source")

    def merged(self) -> list[R]:
        """One read-only record for each thing matched, in order, completed from all its live sources."""
        matched = list(self.values_list("pk", "group"))
        groups = defaultdict(list)
        every: RecordQuerySet[R] = RecordQuerySet(self.model)
        for row in every.live().filter(group__in={group for _, group in matched}):
            groups[row.group].append(row)
        cluster_of = {}
        for rows in groups.values():
            for cluster in self.model.clusters(sorted(rows, key=self.model.precedence)):
                cluster_of.update({row.pk: cluster for row in cluster})
        clusters = {id(cluster_of[pk]): cluster_of[pk] for pk, _ in matched if pk in cluster_of}
        return [self.model.merge(cluster) for cluster in clusters.values()]


class Record(models.Model):
    """One source's statement of one fact. Write it through `campus.store`."""

    kind: ClassVar[str]
    together: ClassVar[tuple[tuple[str, ...], ...]] = ()
    """Fields that only make sense from the same source."""

    source = models.ForeignKey(Source, models.CASCADE, editable=False, related_name="+")
    key = models.TextField(editable=False, help_text="Its identity, as the source gave it.")
    group = models.TextField(editable=False, db_index=True, help_text="Shared by records that may merge.")
    corrected = ArrayField(models.TextField(), default=list, editable=False)
    original = models.JSONField(default=dict, editable=False, help_text="What corrections replaced.")
    weight = models.SmallIntegerField(default=0, editable=False, help_text="Among pages, the highest wins.")
    updated_at = models.DateTimeField("updated", default=timezone.now, editable=False)
    url = models.URLField("URL", max_length=2000, blank=True)

    rows: Sequence[Any] = ()
    """On a merged record, the records it was made from, most trusted first."""

    class Meta:
        abstract = True

    @classmethod
    @cache
    def content_fields(cls) -> list[str]:
        return [field.name for field in cls._meta.fields if field.editable and not field.primary_key]

    @property
    def link(self) -> str:
        """Where a citation leads. Empty for an imported record that has no URL."""
        return self.url or self.source.url

    def identity(self) -> str:
        """What stays the same when the source changes the record's details."""
        raise NotImplementedError

    def is_same_as(self, namesake: Self) -> bool:
        """Whether another source's record with this identity is of the same thing."""
        return True

    def given(self) -> Values:
        """What the source says, without any correction."""
        values = {name: as_json(getattr(self, name)) for name in self.content_fields()} | self.original
        return {name: value for name, value in values.items() if not is_blank(value)}

    @classmethod
    def of(cls, values: Values) -> Self:
        record = cls()
        record.take(values)
        return record

    def take(self, values: Values) -> None:
        for field in self._meta.fields:
            if field.name in values:
                setattr(self, field.name, field.to_python(values[field.name]))

    def merge_key(self) -> str:
        return self.identity()

    def normalise(self) -> None:
        for name in self.content_fields():
            value = getattr(self, name)
            if isinstance(value, str) and value:
                setattr(self, name, tidy(value).strip())
            elif isinstance(value, list):
                setattr(self, name, list(dict.fromkeys(filter(None, (tidy(item).strip() for item in value)))))

    def precedence(self) -> tuple:
        """Editors, then the latest import, then the weightiest page, then the one that says most."""
        if self.source.kind != Source.Kind.PAGE:
            return (self.source.rank, -self.source.changed_at.timestamp(), self.pk)
        blanks = sum(is_blank(getattr(self, name)) for name in self.content_fields())
        return (self.source.rank, -self.weight, blanks, self.pk)

    @classmethod
    def clusters(cls, rows: list[Self]) -> list[list[Self]]:
        """Split the records of one group into the things they describe."""
        return [rows]

    @classmethod
    def merge(cls, rows: list[Self]) -> Self:
        merged = copy.copy(rows[0])
        merged.rows = rows
        if len(rows) > 1:
            joint = {name for names in cls.together for name in names}
            for names in [*cls.together, *((name,) for name in cls.content_fields() if name not in joint)]:
                best = merged.row_for(*names)
                for name in names:
                    setattr(merged, name, getattr(best, name))
        return merged

    def row_for(self, *names: str) -> Self:
        """The record that a merged one takes these fields from, and so the one to cite for them."""
        rows = self.rows or [self]
        corrected = (row for row in rows if set(names) & set(row.corrected))
        stating = (row for row in rows if any(row.states(name) for name in names))
        return next(corrected, None) or next(stating, rows[0])

    def states(self, name: str) -> bool:
        return not is_blank(getattr(self, name))
