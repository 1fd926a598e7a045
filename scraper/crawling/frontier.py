"""A run's queue of URLs. It lives in the database, so any worker can carry on where another stopped."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import Any

from django.db.models import Q, QuerySet

from corpus.addresses import page_key
from corpus.models import State
from scraper.models import Address, Role, Scraper, Verdict
from scraper.models.addresses import FOUND
from scraper.scope import absolute

from .traps import Traps, is_serial

MAX_URLS = 200_000
MAX_SITEMAPS = 1000
MAX_SPELLINGS = 3
OF_THIS_RUN = [
    "url",
    "verdict",
    "reason",
    "checked_at",
    "met_in",
    "found_on",
    "role",
    "depth",
    "hops",
    "crashes",
]
NOFOLLOW = "The link to it is marked nofollow."


class Frontier:
    def __init__(self, scraper: Scraper, run_id: int) -> None:
        self.scraper, self.run_id, self.scope = scraper, run_id, scraper.scope
        self.objection_to = lru_cache(maxsize=5000)(self.scope.objection)  # menus repeat on every page
        self.met = scraper.addresses.filter(met_in=run_id)
        self.waiting = self.met.filter(verdict=Verdict.WAITING)
        self.stored = Address.objects.filter(scraper=scraper).answering()
        self.met_again = self.stored.filter(met_in=run_id)
        self.traps = Traps()
        self.queued: set[str] = set()
        self.turned_away: set[str] = set()
        self.spellings: defaultdict[str, list[str]] = defaultdict(list)
        self.sitemaps = 0
        for key, verdict, role, fingerprint in self.met.values_list("key", "verdict", "role", "fingerprint"):
            if verdict in (Verdict.OUT_OF_SCOPE, Verdict.TRAP):
                self.turned_away.add(key)
            else:
                self._note_queued(key, role)
            if verdict in FOUND:
                self.traps.note_read(key, fingerprint)

    @property
    def is_full(self) -> bool:
        return len(self.queued) + len(self.turned_away) >= MAX_URLS

    @property
    def gone(self) -> QuerySet[Address]:
        """The stored pages that the site says are not there, or sends home or to a page that was read."""
        has_moved = Q(points_to__in=self.met.filter(verdict__in=FOUND).values("key"))
        not_found = Q(verdict__in=(Verdict.GONE, Verdict.SOFT_404))
        is_home = Q(points_to__in=self.scope.hosts)
        return self.met_again.filter(
            not_found | (Q(verdict=Verdict.REDIRECT) & (has_moved | is_home)), retired=False
        )

    def seed(self) -> None:
        self.add(self.scraper.starts, role=Role.START)
        sitemaps = [absolute(self.scraper.sitemap)] if self.scraper.sitemap else []
        self.add(sitemaps or [absolute("/robots.txt", url) for url in self.scraper.starts], role=Role.SITEMAP)

    def next(self, count: int, in_flight: Collection[int]) -> list[Address]:
        """Nearest the start first, so that a budget is spent on the pages that matter most."""
        return list(self.waiting.exclude(pk__in=in_flight).order_by("depth", "pk")[:count])

    def add(
        self,
        urls: Iterable[str],
        source: Address | None = None,
        role: str = Role.LINKED,
        *,
        redirected: bool = False,
        nofollow: bool = False,
    ) -> None:
        """Queue the URLs that are new to this run, or record why not."""
        rows = {}
        shared: dict[str, Any] = {"scraper": self.scraper, "met_in": self.run_id}
        if source:
            hops = source.hops + 1 if redirected else 0
            shared |= {"found_on": source.url, "depth": source.depth + (not redirected), "hops": hops}
        for url in urls:
            key = page_key(url)
            if self._is_known(key, url, role) or self.is_full:
                continue
            is_next = source and role == Role.LINKED and is_serial(key, source.key)
            its_role = Role.SERIAL if is_next else role
            verdict, reason = (
                (Verdict.OUT_OF_SCOPE, NOFOLLOW) if nofollow else self._judge(key, url, its_role)
            )
            if verdict == Verdict.WAITING:
                self._note_queued(key, its_role)
            elif key in self.turned_away:
                continue
            else:
                self.turned_away.add(key)
            rows[key] = Address(key=key, url=url, role=its_role, verdict=verdict, reason=reason, **shared)
        Address.objects.bulk_create(
            rows.values(),
            500,
            update_conflicts=True,
            update_fields=OF_THIS_RUN,
            unique_fields=["scraper", "key"],
        )

    def other_spelling(self, address: Address) -> str:
        """Spellings that share a key need not all work, so one 404 does not speak for the rest."""
        stored = absolute(address.document.url) if address.document else ""
        self._note_spelling(address.key, stored or address.url)
        known = self.spellings[address.key]
        untried = known[known.index(address.url) + 1 :] if address.url in known else []
        return next((url for url in untried if not self.objection_to(url)), "")

    def add_leftovers(self) -> None:
        """Once the links run out, queue what deserves a second look."""
        for address in self.met.filter(verdict=Verdict.GONE).defer("links"):
            if url := self.other_spelling(address):
                self.met.filter(pk=address.pk).update(url=url, verdict=Verdict.WAITING)
        indexed = self.met.filter(verdict__in=FOUND).values("key")
        in_vain = self.met.filter(verdict=Verdict.CANONICAL).exclude(points_to__in=indexed)
        in_vain.update(verdict=Verdict.WAITING)
        # A removed page loses its links too, so only asking for it shows the 404.
        unmet = self.scraper.addresses.exclude(met_in=self.run_id).filter(document__state=State.LIVE)
        self.add(unmet.values_list("url", flat=True), role=Role.UNLINKED)

    def give_up_the_rest(self) -> None:
        over = f"The budget of {self.scraper.page_budget:,} pages ran out first."
        self.waiting.update(verdict=Verdict.OVER_BUDGET, reason=over)

    def _is_known(self, key: str, url: str, role: str) -> bool:
        """Whether meeting the URL again can change nothing, as with most links on most pages."""
        if key in self.turned_away:
            return role != Role.SITEMAP and bool(self.objection_to(url))
        self._note_spelling(key, url)
        return key in self.queued

    def _judge(self, key: str, url: str, role: str) -> tuple[Verdict, str]:
        if role != Role.SITEMAP:
            objection = self.objection_to(url)
        elif self.sitemaps >= MAX_SITEMAPS:
            objection = f"A run reads at most {MAX_SITEMAPS:,} sitemaps."
        else:
            objection = "" if self.scope.has_host_of(url) else "It is on another site."
        if objection:
            return Verdict.OUT_OF_SCOPE, objection
        if role != Role.START and (trap := self.traps.objection(key, serial=role == Role.SERIAL)):
            return Verdict.TRAP, trap
        return Verdict.WAITING, "The run has not reached it."

    def _note_queued(self, key: str, role: str) -> None:
        self.queued.add(key)
        self.turned_away.discard(key)
        self.sitemaps += role == Role.SITEMAP
        if role == Role.SERIAL:
            self.traps.note_followed(key)

    def _note_spelling(self, key: str, url: str) -> None:
        known = self.spellings.get(key, ())
        if url not in known and len(known) < MAX_SPELLINGS and not self.is_full:
            self.spellings[key].append(url)
