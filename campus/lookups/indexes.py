"""Names and small tables held in memory, each rebuilt when its kind of record changes."""

import threading
from datetime import date, datetime
from functools import cached_property
from typing import Any, ClassVar, TypeVar

from django.db.models import Count, Max, Sum

from campus import store
from campus.models import Profile, Record
from campus.models.records import RecordQuerySet


class Index:
    """A subclass reads its records in `__init__` and never changes afterwards."""

    model: ClassVar[type[Record]]


Kind = TypeVar("Kind", bound=Index)
_built: dict[type[Index], tuple[object, object, Any]] = {}
_building = threading.RLock()


class Facts:
    """The indexes as of now: `Facts()[Catalog]`."""

    def __init__(self) -> None:
        self._version = store.version()

    @cached_property
    def now(self) -> datetime:
        """In the campus's time zone."""
        return Profile.current().now()

    @property
    def today(self) -> date:
        return self.now.date()

    def __getitem__(self, kind: type[Kind]) -> Kind:
        if _built.get(kind, (None,))[0] != self._version:
            with _building:
                _, built_from, index = _built.get(kind, (None, None, None))
                # The version moves with every crawled page, and most pages hold no record of this kind.
                state = (
                    RecordQuerySet(kind.model)
                    .live()
                    .aggregate(Count("pk"), Sum("pk"), Max("updated_at"), Max("source__changed_at"))
                )
                _built[kind] = (self._version, state, index if state == built_from else kind())
        return _built[kind][2]
