"""The database's side of a crawl: what to fetch next, and what each reply changes."""

from collections.abc import Callable, Collection

from django.db import OperationalError, transaction
from django.db.models import F
from django.utils import timezone

from corpus import lifecycle
from corpus.addresses import page_key
from corpus.ingest import ingest_page
from corpus.markup import plain
from corpus.models import Document, Origin, State
from corpus.outcomes import Outcome
from corpus.page import Page, UnreadableError
from scraper import reading
from scraper.fetching import MAX_REDIRECTS, REDIRECT_LOOP, Reply
from scraper.models import Address, Role, Run, Scraper, Verdict
from scraper.models.addresses import INDEXED
from scraper.reading import Reading
from scraper.runs import Lease, LeaseLostError, storable

from . import ending, sitemaps, traps
from .frontier import Frontier

MAX_CRASHES = 2
MAX_FAILURES_IN_A_ROW = 25
VALIDATORS = {"etag": "If-None-Match", "last-modified": "If-Modified-Since"}
STORED = {
    Outcome.ADDED: (Verdict.ADDED, "It is new."),
    Outcome.CHANGED: (Verdict.CHANGED, "Its text changed."),
    Outcome.UNCHANGED: (Verdict.UNCHANGED, "Its text is the same."),
    Outcome.DUPLICATE: (Verdict.DUPLICATE, ""),
}


class Crawl:
    def __init__(self, scraper: Scraper, lease: Lease) -> None:
        self.scraper, self.lease = scraper, lease
        self.done = Run.objects.get(pk=lease.run_id).done
        self.frontier = Frontier(scraper, lease.run_id)
        self.frontier.seed()
        self.failures_in_a_row = 0
        self.stopped_because = ""
        self.added_leftovers = self.retired_starters = False
        for address in self.frontier.waiting.filter(crashes__gte=MAX_CRASHES):
            self.settle(address, Reading(Verdict.UNREADABLE, "Reading it stopped the crawler twice."))

    def next(self, count: int, in_flight: Collection[int] = ()) -> list[Address]:
        """Up to `count` addresses to fetch. None, with none in flight, means the crawl is over."""
        count = (
            0 if self.stopped_because else min(count, self.scraper.page_budget - self.done - len(in_flight))
        )
        if count <= 0:
            return []
        batch = self.frontier.next(count, in_flight)
        if not batch and not in_flight and not self.added_leftovers:
            self.added_leftovers = True
            self.frontier.add_leftovers()
            batch = self.frontier.next(count, in_flight)
        # "Not modified" is only of use if the stored document is still what this scraper made of the page.
        ours = Document.objects.filter(pk__in=[each.document_id for each in batch], origin=Origin.SCRAPER)
        current = set(ours.exclude(state=State.RETIRED).values_list("pk", flat=True))
        for address in batch:
            if address.document_id not in current:
                address.validators = {}
        return batch

    def receive(self, address: Address, reply: Reply, read: Callable[[], Reading]) -> None:
        """`read` gives what `reading.read` makes of the reply. If it fails, the attempt ends."""
        try:
            self._receive(address, reply, read)
        except (LeaseLostError, OperationalError):  # no fault of the page
            raise
        except Exception:
            Address.objects.filter(pk=address.pk).update(crashes=F("crashes") + 1)
            raise

    def _receive(self, address: Address, reply: Reply, read: Callable[[], Reading]) -> None:
        if reply.status == 304 and address.validators:
            found = Reading(
                Verdict.UNCHANGED, "The server says that it has not changed.", links=address.links
            )
        elif not reply.redirect and (address.role == Role.SITEMAP or sitemaps.is_sitemap(reply)):
            return self._receive_sitemap(address, reply)
        else:
            found = read()
            if found.verdict != Verdict.FAILED:
                given = {name: reply.headers.get(header, "") for header, name in VALIDATORS.items()}
                address.validators = {name: value for name, value in given.items() if _is_sendable(value)}
        return self.settle(address, found)

    @transaction.atomic
    def settle(self, address: Address, found: Reading) -> None:
        """Store the page, its outcome and its links together, so that a crash loses none of them alone."""
        address.verdict, address.reason = found.verdict or Verdict.WAITING, found.reason
        if found.redirect:
            self._redirect(address, found.redirect)
        elif found.page and not self._defers_to_canonical(address, found.canonical):
            self._store(address, found.page)
        elif found.verdict == Verdict.UNCHANGED:
            lifecycle.mark_checked(Document.objects.filter(pk=address.document_id or 0))
        elif found.verdict == Verdict.GONE:
            crawlable = Document.objects.filter(key=address.key, origin__in=(Origin.CORPUS, Origin.SCRAPER))
            address.document = crawlable.only("url").first()

        if address.verdict in INDEXED:
            address.leaving = address.retired = False
            self.frontier.traps.note_read(address.key, address.fingerprint)
        elif address.verdict != Verdict.FAILED:
            address.validators = {}
        if (
            address.verdict != Verdict.FAILED
        ):  # a failing page keeps its links, or all below it would seem absent
            address.links = found.links
        if address.role != Role.UNLINKED:
            self.frontier.add(address.links, address)
            self.frontier.add(found.nofollow, address, nofollow=True)
        self._record(address)

    def finish(self) -> None:
        ending.finish(self.frontier, self.lease, self.stopped_because)

    def _receive_sitemap(self, address: Address, reply: Reply) -> None:
        address.role = Role.SITEMAP
        try:
            if address.key.endswith("/robots.txt"):
                urls, nested = sitemaps.named_by_robots(reply), True
            elif reply.status == 200:
                urls, nested = sitemaps.read(reply)
            else:
                return self.settle(address, reading.read(reply))
        except UnreadableError as error:
            return self.settle(address, Reading(Verdict.UNREADABLE, str(error)))
        with transaction.atomic():
            self.frontier.add(urls, address, Role.SITEMAP if nested else Role.LINKED)
            return self.settle(address, Reading(Verdict.SITEMAP, f"URLs it leads to: {len(urls):,}."))

    def _redirect(self, address: Address, target: str) -> None:
        if address.hops >= MAX_REDIRECTS:
            address.verdict, address.reason = Verdict.REFUSED, REDIRECT_LOOP
        elif page_key(target) == address.key:  # as from /aid to /aid/, or from http to https
            address.url, address.verdict = target, Verdict.WAITING
            address.hops += 1
        else:
            objection = address.role != Role.SITEMAP and self.frontier.scope.objection(target)
            if objection and address.verdict == Verdict.REDIRECT:
                address.reason += f" which is not followed. {objection}"
            role = address.role if address.role in (Role.START, Role.SITEMAP) else Role.LINKED
            self.frontier.add([target], address, role, redirected=True)

    def _defers_to_canonical(self, address: Address, canonical: str) -> bool:
        """A page gives way to its canonical one, unless that cannot be indexed."""
        if not canonical:
            return False
        self.frontier.add([canonical], address, redirected=True)
        address.points_to = page_key(canonical)
        if not self.frontier.met.filter(
            key=address.points_to, verdict__in=(Verdict.WAITING, *INDEXED)
        ).exists():
            return False
        address.verdict, address.reason = Verdict.CANONICAL, f"It names {canonical} as its canonical address."
        return True

    def _store(self, address: Address, page: Page) -> None:
        result = ingest_page(page, Origin.SCRAPER)
        address.verdict, reason = STORED.get(result.outcome, (Verdict.UNREADABLE, ""))
        address.reason = result.reason or reason
        if result.document_id:
            address.document_id = result.document_id
            address.fingerprint = traps.fingerprint(address.key, plain(page.markdown))
            if not self.retired_starters:
                self.retired_starters = True
                lifecycle.retire_starter_pages()

    def _record(self, address: Address) -> None:
        address.reason, address.checked_at = storable(address.reason), timezone.now()
        address.save()
        if address.verdict != Verdict.WAITING:
            self.lease.log(f"{address.get_verdict_display()}: {address.url} – {address.reason}")
            self.done += address.role != Role.SITEMAP and address.verdict != Verdict.REDIRECT
        self.failures_in_a_row = self.failures_in_a_row + 1 if address.verdict == Verdict.FAILED else 0
        if self.failures_in_a_row >= MAX_FAILURES_IN_A_ROW:
            self.stopped_because = f"{MAX_FAILURES_IN_A_ROW} pages in a row failed. {address.reason}"
        known = len(self.frontier.queued) - self.frontier.sitemaps
        self.lease.advance(self.done, min(known, self.scraper.page_budget))


def _is_sendable(value: str) -> bool:
    return 0 < len(value) < 500 and value.isascii() and value.isprintable()
