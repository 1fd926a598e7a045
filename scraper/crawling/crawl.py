"""The database's side of a crawl: what to fetch next, and what each reply changes."""

from collections.abc import Collection, Sequence
from concurrent.futures import Executor
from functools import cache, partial

from django.db import transaction
from django.utils import timezone

from corpus import lifecycle, readers, scans
from corpus.addresses import host_of, page_key
from corpus.ingest import learn_navigation, navigation_of
from corpus.models import Document, Origin, State
from corpus.outcomes import Result
from corpus.preparing import Prepared, checked, prepare
from corpus.writing import Writer
from scraper.fetching import MAX_REDIRECTS, REDIRECT_LOOP
from scraper.models import Address, Role, Run, Scraper, Verdict
from scraper.models.addresses import FOUND
from scraper.publishing import note_stored
from scraper.reading import Reading
from scraper.runs import Lease, storable

from .crashes import blaming
from .ending import Ending
from .frontier import Frontier
from .proposing import store_or_propose
from .reader import Finding
from .second_look import SecondLook

MAX_CRASHES = 2
MAX_FAILURES_IN_A_ROW = 25
# Until a site's navigation is known, its pages are stored and embedded with it.
LEARN_AFTER_PAGES = 150
NOT_MODIFIED = Finding(Reading(Verdict.UNCHANGED, "The server says that it has not changed."))
CRASHED = Finding(Reading(Verdict.UNREADABLE, "Reading it stopped the crawler twice."))

Arrival = tuple[Address, Finding]


class Crawl:
    def __init__(self, scraper: Scraper, lease: Lease) -> None:
        self.scraper, self.lease = scraper, lease
        self.run = Run.objects.get(pk=lease.run_id)
        self.done = self.run.done
        self.navigation_of = cache(partial(navigation_of, origin=Origin.SCRAPER))
        self.frontier = Frontier(scraper, lease.run_id)
        self.frontier.seed()
        self.second_look = SecondLook(self.frontier)
        self.failures_in_a_row = 0
        self.stopped_because = ""
        self.added_leftovers = self.retired_starters = False
        self.settle([(each, CRASHED) for each in self.frontier.waiting.filter(crashes__gte=MAX_CRASHES)])

    def next(self, count: int, in_flight: Collection[int] = ()) -> list[Address]:
        """Up to `count` addresses to fetch. None, with none in flight, means the crawl is over."""
        if self.stopped_because or self.second_look.has_begun:
            return []
        count = min(count, self.scraper.page_budget - self.done - len(in_flight))
        batch = self._next_pages(count, in_flight) if count > 0 else []
        return batch if batch or in_flight else self.second_look.addresses()

    def _next_pages(self, count: int, in_flight: Collection[int]) -> list[Address]:
        batch = self.frontier.next(count, in_flight)
        if not batch and not in_flight and not self.added_leftovers:
            self.added_leftovers = True
            self.frontier.add_leftovers()
            batch = self.frontier.next(count, in_flight)
        # "Not modified" is only of use if the stored document is what today's readers make of the page.
        ours = Document.objects.filter(pk__in=[each.document_id for each in batch], origin=Origin.SCRAPER)
        current = set(
            ours.filter(state__in=(State.LIVE, State.HIDDEN), put_back=False).values_list("pk", flat=True)
        )
        for address in batch:
            if address.document_id not in current or address.reader_version != readers.VERSION:
                address.validators = {}
        return batch

    def settle(self, arrivals: Sequence[Arrival]) -> None:
        if self.second_look.has_begun:
            for arrival in arrivals:
                self.second_look.note(*arrival)
        elif arrivals:
            self._commit(arrivals)

    def _commit(self, arrivals: Sequence[Arrival]) -> None:
        """Pages, outcomes and links together, so that a crash loses none of them alone."""
        done_before = self.done
        texts = [self._prepare(*arrival) for arrival in arrivals]  # first, since a writer holds up all others
        with transaction.atomic():
            writer = Writer(self.run.author)
            for (address, finding), text in zip(arrivals, texts, strict=True):
                with blaming(address):
                    in_doubt = self._judge(address, finding, writer, text)
                    self._follow_links(address, finding, in_doubt)
                    self._record(address)
            self._report([address for address, _ in arrivals if address.verdict != Verdict.WAITING])
        if done_before < LEARN_AFTER_PAGES <= self.done:
            self._learn_navigation()

    def finish(self, helper: Executor | None = None) -> None:
        if not self.stopped_because:
            self.frontier.give_up_the_rest()
        ending = Ending(self.frontier, self.lease, self.stopped_because)
        ending.judge(self.second_look)
        ending.publish()
        self._learn_navigation(helper)
        with transaction.atomic():
            self.lease.finish(*ending.conclude())

    def _learn_navigation(self, helper: Executor | None = None) -> None:
        indexed = self.frontier.met.filter(verdict__in=FOUND)
        for host in set(map(host_of, indexed.values_list("key", flat=True))):
            learn_navigation(host, helper=helper)
        self.navigation_of.cache_clear()

    def _prepare(self, address: Address, finding: Finding) -> Prepared | Result | None:
        if not finding.reading.page:
            return None
        with blaming(address):
            page = checked(scans.completed(finding.reading.page))
            return page if isinstance(page, Result) else prepare(page, self.navigation_of(host_of(page.key)))

    def _judge(
        self, address: Address, finding: Finding, writer: Writer, text: Prepared | Result | None
    ) -> bool:
        """Give the address its verdict. Returns whether its page is in doubt."""
        found, in_doubt = finding.reading, False
        address.verdict, address.reason = found.verdict or Verdict.WAITING, found.reason
        if finding.is_sitemap:
            address.role = Role.SITEMAP
        if found.redirect:
            self._redirect(address, found.redirect)
        elif text and not self._defers_to_canonical(address, found.canonical):
            if isinstance(text, Result):
                note_stored(address, text, {})
            else:
                in_doubt = store_or_propose(address, finding, text, writer, self.run)
        elif found.verdict == Verdict.UNCHANGED:
            address.reason = f"{found.reason} {address.warning}".strip()
            lifecycle.mark_checked(Document.objects.filter(pk=address.document_id or 0))
        if address.verdict in (Verdict.GONE, Verdict.SOFT_404, Verdict.REDIRECT):
            crawlable = Document.objects.filter(key=address.key, origin__in=(Origin.CORPUS, Origin.SCRAPER))
            address.document = crawlable.only("url").first()

        if address.verdict in FOUND:
            address.leaving = address.retired = address.excluded = False
            self.frontier.traps.note_read(address.key, address.fingerprint)
        elif address.verdict != Verdict.FAILED:
            address.validators = {}
        return in_doubt

    def _follow_links(self, address: Address, finding: Finding, in_doubt: bool) -> None:
        # A failing or doubtful page keeps its links, or all below it would seem absent.
        if in_doubt:
            address.links = list(dict.fromkeys([*finding.reading.links, *address.links]))
        elif finding.reading.verdict not in (Verdict.FAILED, Verdict.UNCHANGED):
            address.links = finding.reading.links
        self.frontier.add(finding.listed, address, finding.listed_role)
        if address.role != Role.UNLINKED:
            self.frontier.add(address.links, address)
            self.frontier.add(finding.reading.nofollow, address, nofollow=True)

    def _redirect(self, address: Address, target: str) -> None:
        if address.hops >= MAX_REDIRECTS:
            address.verdict, address.reason = Verdict.REFUSED, REDIRECT_LOOP
        elif page_key(target) == address.key:  # as from /aid to /aid/, or from http to https
            address.url, address.verdict = target, Verdict.WAITING
            address.hops += 1
        else:
            address.points_to = page_key(target)
            objection = address.role != Role.SITEMAP and self.frontier.objection_to(target)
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
        usable = self.frontier.met.filter(key=address.points_to, verdict__in=(Verdict.WAITING, *FOUND))
        if not usable.exists():
            return False
        address.verdict, address.reason = Verdict.CANONICAL, f"It names {canonical} as its canonical address."
        return True

    def _record(self, address: Address) -> None:
        address.reason, address.checked_at = storable(address.reason), timezone.now()
        address.save()
        self.done += address.role != Role.SITEMAP and address.verdict not in (
            Verdict.WAITING,
            Verdict.REDIRECT,
        )
        self.failures_in_a_row = self.failures_in_a_row + 1 if address.verdict == Verdict.FAILED else 0
        if self.failures_in_a_row >= MAX_FAILURES_IN_A_ROW:
            self.stopped_because = f"{MAX_FAILURES_IN_A_ROW} pages in a row failed. {address.reason}"

    def _report(self, settled: list[Address]) -> None:
        if not self.retired_starters and any(
            each.verdict in (Verdict.ADDED, Verdict.UNCHANGED) for each in settled
        ):
            self.retired_starters = True
            lifecycle.retire_starter_pages(self.run.author)
        self.lease.log_outcomes(settled)
        known = len(self.frontier.queued) - self.frontier.sitemaps
        self.lease.advance(self.done, min(known, self.scraper.page_budget))
