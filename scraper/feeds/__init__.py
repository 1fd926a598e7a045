"""Feeds: read everything first, then replace the feed's records at once, or not at all."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from django.db import transaction

from campus.importing import Plan, apply, prepare, read_table, table_of
from campus.models import Source
from campus.store import Changes, remove_source
from corpus.page import UnreadableError
from scraper import fetching
from scraper.fetching import Reply
from scraper.models import Run, Scraper
from scraper.network import FetchError
from scraper.runs import Lease

from . import paging

TRIES = 3
PROBLEMS_LOGGED = 20
FEW_REMOVED = 20
PREVIEW_SECONDS = 30
KEPT = "The old records were kept."


class LockedOutError(FetchError):
    pass


@dataclass(frozen=True)
class Preview:
    plan: Plan
    changes: Changes


def refresh(feed: Scraper, lease: Lease) -> None:
    def report(pages: int, records: int) -> None:
        lease.update(done=pages, total=pages + 1)  # not `advance`: the next attempt would start over
        lease.log(f"Read page {pages}. Records so far: {records:,}.")

    try:
        plan = _plan(feed, lambda url: _fetch_patiently(feed, url, lease), report)
        lease.log(*plan.notes, *(f"Left out: {problem}" for problem in plan.problems[:PROBLEMS_LOGGED]))
        with transaction.atomic():
            lease.finish(*_apply(feed, plan, lease))
    except LockedOutError as error:
        lease.finish(Run.Status.LOCKED_OUT, f"{error} {KEPT}")
    except (FetchError, UnreadableError) as error:
        lease.finish(Run.Status.FAILED, f"{error} {KEPT}")


def preview(feed: Scraper) -> Preview:
    """What a run would change. Raises `FetchError` or `UnreadableError` where a run would fail."""
    deadline = time.monotonic() + PREVIEW_SECONDS

    def fetch(url: str) -> Reply:
        if time.monotonic() > deadline:
            raise FetchError(f"It takes more than {PREVIEW_SECONDS} seconds to read, too long for a preview.")
        return _checked(fetching.get(url, feed.credential))

    plan = _plan(feed, fetch, lambda pages, records: None)
    return Preview(plan, Changes() if plan.refusal else apply(plan, source_of(feed), dry_run=True))


def source_of(feed: Scraper) -> Source:
    """It has no URL, since students see a source's, and a feed's address is often a secret in itself."""
    return Source.feed(feed.pk, feed.name)


def remove_records(feed: Scraper) -> None:
    remove_source(source_of(feed))


def _plan(feed: Scraper, fetch: Callable[[str], Reply], report: Callable[[int, int], None]) -> Plan:
    if feed.kind == Scraper.Kind.JSON:
        return prepare(feed.fills, table_of(paging.read_all(feed, fetch, report)), mapping=feed.field_mapping)
    plan = prepare(feed.fills, read_table(feed.fills, fetch(feed.starts[0]).body, "feed.ics"))
    report(1, len(plan.records))
    return plan


def _apply(feed: Scraper, plan: Plan, lease: Lease) -> tuple[Run.Status, str]:
    changes = apply(plan, source_of(feed), dry_run=True)
    left_out = f" Rows left out: {len(plan.problems):,}." if plan.problems else ""
    # A server can cut a reply short, or spoil some rows, and still send something well formed.
    shrinks = changes.removed > max(FEW_REMOVED, len(plan.records))
    spoilt = changes.removed and len(plan.problems) > feed.rows_left_out
    if (shrinks or spoilt) and not Run.objects.get(pk=lease.run_id).approved:
        why = (
            "It has less than half of its records"
            if shrinks
            else "More of its rows cannot be read than before"
        )
        return (
            Run.Status.REVIEW,
            f"{why}, so an editor must decide. It would make: {changes}.{left_out} {KEPT}",
        )
    Scraper.objects.filter(pk=feed.pk).update(rows_left_out=len(plan.problems))
    changes = apply(plan, source_of(feed))
    lease.update(imported=changes.saved)
    return Run.Status.FINISHED, f"{changes}.{left_out}"


def _fetch_patiently(feed: Scraper, url: str, lease: Lease) -> Reply:
    if url != feed.starts[0]:
        time.sleep(feed.delay)
    for tried in range(1, TRIES + 1):
        reply = fetching.get(url, feed.credential)
        asked = fetching.retry_after(reply.headers.get("retry-after", ""))
        wait = tried if asked is None else asked
        if (
            not fetching.is_passing_trouble(reply.status)
            or tried == TRIES
            or wait > fetching.MAX_WAIT_SECONDS
        ):
            break
        lease.log(f"{reply.status_line} Trying again in {wait:.0f} s.")
        time.sleep(wait)
    return _checked(reply)


def _checked(reply: Reply) -> Reply:
    if reply.status in (401, 403):
        raise LockedOutError(f"{reply.status_line} Check the credential.")
    if reply.status == 429:
        raise FetchError(f"{reply.status_line} The feed is rate-limited.")
    if reply.status != 200:
        raise FetchError(reply.status_line)
    if not reply.body.strip():
        raise FetchError("The reply is empty.")
    return reply
