"""What one member of staff may see and change. Every list, page and export is narrowed by it."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar

from django.apps import apps
from django.core.exceptions import PermissionDenied
from django.db.models import Exists, Model, OuterRef, Q, QuerySet

from campus.models import Office
from corpus.addresses import host_of, is_under, page_key

from .models import READ_URGENT, Membership
from .staff import limited_to

Row = TypeVar("Row", bound=Model)
NOTHING = Q(pk__in=[])


class Reach:
    def __init__(self, user: Any) -> None:
        self.user = user

    @property
    def offices(self) -> list[Office]:
        """None for someone who has the whole campus."""
        return limited_to(self.user)

    def narrow(self, rows: QuerySet[Row]) -> QuerySet[Row]:
        label = rows.model._meta.concrete_model._meta.label_lower  # type: ignore[union-attr]
        if label in URGENT and not self.user.has_perm(READ_URGENT):
            rows = rows.exclude(URGENT[label]())
        if self.offices:
            return rows.filter(OWNED[label](self)) if label in OWNED else rows.none()
        return rows

    def covers(self, url: str, whole: bool = False) -> bool:
        """With `whole`, every page below the address must be theirs too."""
        if not self.offices:
            return True
        try:
            key = page_key(url)
        except ValueError:
            return False
        is_shared = whole and any(is_under(other, key) for other in self._others_keys)
        return not is_shared and any(
            is_under(key, own) and not any(is_under(key, other) for other in self._within(own))
            for own in self._keys
        )

    def has_kind(self, kind: str) -> bool:
        """Whether the book's entries for this kind of office are theirs."""
        return not self.offices or kind in self.kinds

    @property
    def kinds(self) -> list[str]:
        return [office.kind for office in self.offices if office.kind]

    def of(self, label: str) -> QuerySet[Any]:
        return self.narrow(apps.get_model(label)._default_manager.all())

    @cached_property
    def _keys(self) -> set[str]:
        return {key for office in self.offices for key in office.keys}

    @cached_property
    def _others_keys(self) -> set[str]:
        return {key for office in Office.objects.in_use() for key in office.keys} - self._keys

    def _within(self, own: str) -> list[str]:
        """Other offices' sections inside this one."""
        return [other for other in self._others_keys if is_under(other, own)]

    def _colleagues(self) -> QuerySet[Any]:
        return Membership.objects.filter(office__in=self.offices).values("user__username")

    def _documents(self) -> Q:
        """The pages at their addresses, and what one of them uploaded with no address."""
        added = apps.get_model("corpus.change").objects.filter(kind="added", by__in=self._colleagues())
        owned = Q(url="", pk__in=added.values("document"))
        for own in self._keys:
            owned |= _at_or_below(own) & ~Q(NOTHING, *map(_at_or_below, self._within(own)), _connector=Q.OR)
        return owned

    def _scrapers(self) -> Q:
        """Those that can fetch nothing but their pages."""
        sites = apps.get_model("scraper.scraper").objects.filter(kind="site").exclude(start_urls="")
        return Q(pk__in=[site.pk for site in sites if self._covers_crawl(site.starts, site.include.split())])

    def _covers_crawl(self, starts: list[str], patterns: list[str]) -> bool:
        reached = (_section(start, pattern) for start in starts for pattern in patterns or ["*"])
        return all(map(self.covers, starts)) and all(self.covers(url, whole=True) for url in reached)

    def _gaps(self) -> Q:
        """A gap shows its students' words, so none of them may have been meant for another office."""
        misses = apps.get_model("analytics.miss").objects.filter(gap=OuterRef("pk"))
        others = misses.exclude(answer__office=None).exclude(answer__office__in=self.offices)
        return Q(Exists(misses.filter(answer__office__in=self.offices)), ~Exists(others))


def _section(start: str, pattern: str) -> str:
    """What holds every match: for "/housing*", which takes in "/housing-board", the folder above."""
    fixed = pattern.partition("*")[0].rpartition("/")[0] if "*" in pattern else pattern
    return fixed if "://" in pattern else f"{host_of(page_key(start))}/{fixed.lstrip('/')}"


def _at_or_below(key: str) -> Q:
    return Q(Q(key=key), *(Q(key__startswith=key + mark) for mark in "/?#"), _connector=Q.OR)


def _in_urgent_conversation() -> Q:
    urgent = apps.get_model("chat.answer").objects.filter(status="urgent")
    return Q(status="urgent") | Q(Exists(urgent.filter(conversation=OuterRef("conversation"))))


def _by_office(reach: Reach) -> Q:
    return Q(office__in=reach.offices)


def _through(field: str, label: str) -> Callable[[Reach], Q]:
    return lambda reach: Q(**{f"{field}__in": reach.of(label)})


# Which rows are an office's. Of a model that is not here, its editors get no row and no permission.
OWNED: dict[str, Callable[[Reach], Q]] = {
    "campus.office": lambda reach: Q(pk__in=[office.pk for office in reach.offices]),
    "corpus.document": Reach._documents,
    "corpus.chunk": _through("document", "corpus.document"),
    "corpus.submission": lambda reach: Q(by__in=reach._colleagues()),
    "scraper.scraper": Reach._scrapers,
    "scraper.run": _through("scraper", "scraper.scraper"),
    "scraper.address": _through("scraper", "scraper.scraper"),
    "helpdesk.handoff": _by_office,
    "helpdesk.notice": _by_office,
    "helpdesk.staffreply": _through("handoff", "helpdesk.handoff"),
    "chat.curatedanswer": lambda reach: Q(office__in=reach.kinds),
    "chat.answer": _by_office,
    "campus.auditfinding": _by_office,
    "analytics.gap": Reach._gaps,
}
# The rows that need the permission to read urgent conversations, whoever asks.
URGENT: dict[str, Callable[[], Q]] = {
    "chat.answer": _in_urgent_conversation,
    "chat.falsealarm": lambda: ~NOTHING,
}


class OfficeLimits:
    """An authentication backend that grants nothing. It withholds what is not about an office's own rows."""

    def authenticate(self, request: Any, **credentials: Any) -> None:
        return None

    def has_perm(self, user: Any, perm: str, obj: Any = None) -> bool:
        app, _, codename = perm.partition(".")
        is_theirs = f"{app}.{codename.partition('_')[2]}" in OWNED or perm == READ_URGENT
        if limited_to(user) and (not is_theirs or perm in ("campus.add_office", "campus.delete_office")):
            raise PermissionDenied
        return False
