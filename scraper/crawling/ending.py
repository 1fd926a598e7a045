"""How a crawl ends: whether it was sound and complete, what it publishes, and which pages it retires."""

from collections import Counter

from django.db import transaction
from django.db.models import Count, F, OuterRef, Q, Subquery

from corpus import lifecycle
from corpus.addresses import page_key
from corpus.models import Change, Document
from corpus.writing import Writer
from scraper import publishing, retiring
from scraper.models import Address, Proposal, Role, Run, Scraper, Verdict
from scraper.models.addresses import FOUND
from scraper.runs import Lease

from . import doubts
from .frontier import Frontier
from .second_look import SecondLook

MISSES_TO_RETIRE = 2
MAX_RETIRED_SHARE = 0.2
MAX_FAILED_SHARE = 0.1
BATCH = 50
# These say nothing on whether the page is there.
UNKNOWN = (Verdict.FAILED, Verdict.REFUSED, Verdict.UNREADABLE, Verdict.JAVASCRIPT)
LIKE_NO_PAGE = "It is what the site sends for an address that does not exist, though the server answered 200."


class Ending:
    def __init__(self, frontier: Frontier, lease: Lease, stopped_because: str) -> None:
        self.frontier, self.lease, self.scraper = frontier, lease, frontier.scraper
        self.run = Run.objects.get(pk=lease.run_id)
        self.blocked = _blocked_seed(frontier)
        self.obstacle = f"{self.blocked.url} could not be used. {self.blocked.reason}" if self.blocked else ""
        counts = self._counts()
        most_failed = counts[Verdict.FAILED] > _found(counts)
        self.failure = stopped_because or ((self.obstacle or "Most pages failed.") if most_failed else "")
        self.trouble = ""
        """Why the run is not sound, and so retires nothing."""

    @transaction.atomic
    def judge(self, second_look: SecondLook) -> None:
        """Mark what has to wait: everything if the site was not itself, or else the pages in doubt."""
        Writer()  # the corpus's lock comes before any other
        frontier, proposals = self.frontier, self.run.proposals.all()
        doubts.mark_same_text(proposals)
        widespread = proposals.filter(is_widespread=True).values_list("doubt", flat=True).first()
        everything = self.failure or second_look.trouble or doubts.about_start(frontier.met_again)
        if not everything and second_look.not_found_fingerprint:
            self._drop_stand_ins(second_look.not_found_fingerprint)
        everything = everything or self._too_many(frontier.gone.count())
        redirects = doubts.about_redirects(frontier.gone, frontier.scope.seeds)
        self.trouble = " ".join(dict.fromkeys(filter(None, [widespread, everything, redirects])))
        if everything:
            proposals.filter(doubt="").update(doubt="The run as a whole is in doubt.")
            proposals.update(is_widespread=True)
        doubt = Subquery(Proposal.objects.filter(address=OuterRef("pk")).values("doubt"))
        frontier.met.filter(proposal__doubt__gt="").update(verdict=Verdict.HELD, reason=doubt)
        self.lease.update(stalls=0)

    def publish(self) -> None:
        """A batch at a time, so that no editor waits long. After a crash, the next attempt does the rest."""
        sound = self.run.proposals.filter(doubt="").select_related("address").order_by("address__depth", "pk")
        while batch := list(sound[:BATCH]):
            with transaction.atomic():
                self.lease.log_outcomes(publishing.publish(batch, Writer(self.run.author)))
                self.lease.update(stalls=0)

    def conclude(self) -> tuple[Run.Status, str]:
        """Retire what is gone, and return the run's status and summary."""
        excluded, _ = retiring.apply_patterns(Scraper.objects.get(pk=self.scraper.pk), self.run.author)
        counts = self._counts()
        tally = ", ".join(f"{counts[each]:,} {each.label.lower()}" for each in Verdict if counts[each])
        tally = tally.replace("javascript", "JavaScript") + "." if tally else ""
        found, held = _found(counts), counts[Verdict.HELD]
        if self.blocked and self.blocked.verdict == Verdict.LOGIN and not found:
            return Run.Status.LOCKED_OUT, f"{self.obstacle} Nothing was retired."
        if self.failure and not held:
            return Run.Status.FAILED, f"{self.failure} Nothing was retired. {tally}"

        many_failed = counts[Verdict.FAILED] > max(1, MAX_FAILED_SHARE * found)
        cut_short = self.blocked or counts[Verdict.OVER_BUDGET] or self.frontier.is_full
        complete = bool(found) and not (self.trouble or many_failed or cut_short)
        leaving = 0 if self.failure else self._mark_leaving(complete=complete)
        trouble = self.trouble or self._too_many(leaving)
        retired = excluded + (0 if trouble else retiring.retire(self.run.leaving, self.run.author))
        notes = [tally, "" if self.failure else self.obstacle, f"Pages retired: {retired:,}." * bool(retired)]
        notes.append("" if complete else "The run was not complete, so no page counts as absent.")
        if waiting := held + (leaving if trouble else 0):
            asks = (
                f"An editor must decide on {waiting:,} of its pages, and the stored text answers meanwhile."
            )
            return Run.Status.REVIEW, " ".join(filter(None, [trouble, asks, *notes]))
        if not found:
            return Run.Status.FAILED, f"No page could be stored. {self.obstacle} {tally}"
        return Run.Status.FINISHED, " ".join(filter(None, notes))

    def _drop_stand_ins(self, fingerprint: str) -> None:
        """Some sites answer a made-up address with their home page, which is real."""
        same = self.frontier.met.filter(fingerprint=fingerprint, verdict__in=FOUND, key__contains="/")
        same = same.exclude(role=Role.START)
        self.run.proposals.filter(address__in=same).delete()
        added = self.run.changes.filter(kind=Change.Kind.ADDED, document__in=same.values("document"))
        ids = list(added.values_list("document", flat=True))
        same.update(verdict=Verdict.SOFT_404, reason=LIKE_NO_PAGE, validators={})
        lifecycle.erase(Document.objects.filter(pk__in=ids))  # a first run has stored them already

    def _counts(self) -> Counter[str]:
        pages = self.frontier.met.exclude(role=Role.SITEMAP)
        return Counter(dict(pages.values_list("verdict").annotate(Count("pk"))))

    def _too_many(self, leaving: int) -> str:
        held = self.frontier.stored.count()
        return f"It would retire {leaving:,} of {held:,} pages." if leaving > MAX_RETIRED_SHARE * held else ""

    def _mark_leaving(self, *, complete: bool) -> int:
        frontier = self.frontier
        present = frontier.met.filter(verdict__in=FOUND).exclude(role=Role.UNLINKED)
        present.filter(misses__gt=0).update(misses=0)
        leaving = Q(pk__in=frontier.gone)
        if complete:
            unknown = frontier.met.filter(verdict__in=UNKNOWN)
            absent = frontier.stored.exclude(pk__in=present).exclude(pk__in=unknown)
            absent.update(misses=F("misses") + 1)
            elsewhere = Q(document__in=retiring.found_by_others(self.scraper))
            leaving |= Q(pk__in=absent, misses__gte=MISSES_TO_RETIRE) & ~elsewhere
            self.scraper.addresses.exclude(met_in=frontier.run_id).filter(document=None).delete()
        return frontier.stored.filter(leaving, retired=False).update(leaving=True)


def _found(counts: Counter[str]) -> int:
    return sum(counts[verdict] for verdict in FOUND)


def _blocked_seed(frontier: Frontier) -> Address | None:
    """A start page or sitemap that led nowhere. What lies behind it was not seen, so it is not absent."""
    leads_on = (
        *FOUND,
        Verdict.SITEMAP,
        Verdict.REDIRECT,
        Verdict.CANONICAL,
        Verdict.OVER_BUDGET,
        Verdict.WAITING,
    )
    given = Q(role=Role.START) | Q(key__in=[page_key(url) for url in frontier.scraper.seeds])
    # A page that is not stored itself still leads on, unless it stands in for the real one.
    dead_end = Q(links=[]) | Q(verdict__in=(Verdict.FAILED, Verdict.LOGIN, Verdict.SOFT_404))
    blocked = (given & dead_end) | Q(role=Role.SITEMAP, verdict=Verdict.FAILED)
    return frontier.met.filter(blocked).exclude(verdict__in=leads_on).order_by("pk").first()
