"""How a crawl ends: whether it was complete, and which pages it retires."""

from collections import Counter

from django.db.models import Count, F, Q

from corpus.addresses import page_key
from corpus.models import State
from scraper import retiring
from scraper.models import Address, Role, Run, Verdict
from scraper.models.addresses import INDEXED

from .frontier import Frontier

MISSES_TO_RETIRE = 2
MAX_RETIRED_SHARE = 0.2
MAX_FAILED_SHARE = 0.1
# These say nothing on whether the page is there.
UNKNOWN = (Verdict.FAILED, Verdict.REFUSED, Verdict.UNREADABLE, Verdict.JAVASCRIPT)


def conclude(frontier: Frontier, stopped_because: str) -> tuple[Run.Status, str]:
    """Retire what is gone, and return the run's status and summary."""
    scraper = frontier.scraper
    if not stopped_because:
        over = f"The budget of {scraper.page_budget:,} pages ran out first."
        frontier.waiting.update(verdict=Verdict.OVER_BUDGET, reason=over)
    pages = frontier.met.exclude(role=Role.SITEMAP)
    counts = Counter(dict(pages.values_list("verdict").annotate(Count("pk"))))
    indexed = sum(counts[verdict] for verdict in INDEXED)
    tally = ", ".join(f"{counts[each]:,} {each.label.lower()}" for each in Verdict if counts[each])
    tally = tally.replace("javascript", "JavaScript") + "." if tally else ""
    blocked = _blocked_seed(frontier)
    trouble = f"{blocked.url} could not be used. {blocked.reason}" if blocked else ""

    if blocked and blocked.verdict == Verdict.LOGIN and not indexed:
        return Run.Status.LOCKED_OUT, f"{trouble} Nothing was retired."
    if stopped_because or counts[Verdict.FAILED] > indexed:
        return (
            Run.Status.FAILED,
            f"{stopped_because or trouble or 'Most pages failed.'} Nothing was retired. {tally}",
        )

    too_many_failures = counts[Verdict.FAILED] > max(1, MAX_FAILED_SHARE * indexed)
    complete = indexed and not (
        blocked or counts[Verdict.OVER_BUDGET] or too_many_failures or frontier.is_full
    )
    leaving, held = _mark_leaving(frontier, complete=bool(complete))
    notes = [tally, trouble, "" if complete else "The run was not complete, so no page counts as absent."]
    if leaving > MAX_RETIRED_SHARE * held:
        status = Run.Status.REVIEW
        notes.append(f"It would retire {leaving:,} of {held:,} pages, so an editor must decide.")
    elif not indexed:
        return Run.Status.FAILED, f"No page could be stored. {trouble} {tally}"
    else:
        status = Run.Status.FINISHED
        notes.append(f"Pages retired: {retiring.retire_leaving(scraper):,}." if leaving else "")
    return status, " ".join(filter(None, notes))


def _blocked_seed(frontier: Frontier) -> Address | None:
    """A start page or sitemap that led nowhere. What lies behind it was not seen, so it is not absent."""
    leads_on = (
        *INDEXED,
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


def _mark_leaving(frontier: Frontier, *, complete: bool) -> tuple[int, int]:
    """Flag the pages to retire. Returns their number, and that of all the scraper's live pages."""
    addresses = frontier.scraper.addresses
    present = frontier.met.filter(verdict__in=INDEXED).exclude(role=Role.UNLINKED)
    present.filter(misses__gt=0).update(misses=0)
    held = addresses.filter(document__state=State.LIVE)
    leaving = Q(met_in=frontier.run_id, verdict=Verdict.GONE)
    if complete:
        unknown = frontier.met.filter(verdict__in=UNKNOWN)
        absent = held.exclude(pk__in=present).exclude(pk__in=unknown)
        absent.update(misses=F("misses") + 1)
        others = Address.objects.exclude(scraper=frontier.scraper).filter(verdict__in=INDEXED, misses=0)
        found_by_others = others.exclude(document=None).values("document")
        leaving |= Q(pk__in=absent, misses__gte=MISSES_TO_RETIRE) & ~Q(document__in=found_by_others)
        addresses.exclude(met_in=frontier.run_id).filter(document=None).delete()
    addresses.filter(leaving=True).update(leaving=False)
    return held.filter(leaving, retired=False).update(leaving=True), held.count()
