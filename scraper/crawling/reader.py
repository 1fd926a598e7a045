"""Reads replies in a process of its own, while the crawl's stores the pages. The two take about as long."""

import gc
import multiprocessing
import signal
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field

from corpus.addresses import page_key
from corpus.markup import plain
from corpus.page import UnreadableError
from corpus.processes import end_with_parent
from scraper import reading
from scraper.fetching import Reply
from scraper.models import Role, Verdict
from scraper.reading import Reading
from scraper.rendering import Renderer

from . import sitemaps, traps

READ_SECONDS = 300
VALIDATORS = {"etag": "If-None-Match", "last-modified": "If-Modified-Since"}


@dataclass(frozen=True)
class Finding:
    """All that a crawl keeps of a reply."""

    reading: Reading
    validators: dict[str, str] = field(default_factory=dict)
    fingerprint: str = ""
    is_sitemap: bool = False
    listed: Sequence[str] = ()
    listed_role: Role = Role.LINKED


def start() -> ProcessPoolExecutor:
    """Forked, so that it shares the code already loaded. It must not use the database."""
    gc.freeze()  # a collection would touch, and so copy, all that the two processes share
    gc.set_threshold(20_000)  # reading makes many objects and few cycles
    pool = ProcessPoolExecutor(1, multiprocessing.get_context("fork"), end_with_parent)
    pool.submit(int).result()  # fork now, before Twisted and its threads start
    return pool


def examine_or_die(reply: Reply, selector: str, role: str) -> Finding:
    """The alarm ends the process, which is the only way out of a parser that is stuck."""
    signal.alarm(READ_SECONDS)
    try:
        return examine(reply, selector, role)
    finally:
        signal.alarm(0)


def examine(reply: Reply, selector: str, role: str) -> Finding:
    if not reply.redirect and (role == Role.SITEMAP or sitemaps.is_sitemap(reply)):
        return _examine_sitemap(reply)
    found = reading.read(reply, selector)
    given = {name: reply.headers.get(header, "") for header, name in VALIDATORS.items()}
    validators = {name: value for name, value in given.items() if _is_sendable(value)}
    return Finding(found, validators, _fingerprint(found))


def with_scripts_run(renderer: Renderer, reply: Reply, unscripted: Finding) -> Finding:
    """Without validators, which say nothing of what the scripts fetch."""
    found = renderer.read(reply, unscripted.reading)
    return Finding(found, fingerprint=_fingerprint(found))


def _fingerprint(found: Reading) -> str:
    return traps.fingerprint(page_key(found.page.url), plain(found.page.markdown)) if found.page else ""


def _examine_sitemap(reply: Reply) -> Finding:
    try:
        if page_key(reply.url).endswith("/robots.txt"):
            urls, nested = sitemaps.named_by_robots(reply), True
        elif reply.status == 200:
            urls, nested = sitemaps.read(reply)
        else:
            return Finding(reading.read(reply), is_sitemap=True)
    except UnreadableError as error:
        return Finding(Reading(Verdict.UNREADABLE, str(error)), is_sitemap=True)
    found = Reading(Verdict.SITEMAP, f"URLs it leads to: {len(urls):,}.")
    return Finding(found, is_sitemap=True, listed=urls, listed_role=Role.SITEMAP if nested else Role.LINKED)


def _is_sendable(value: str) -> bool:
    return 0 < len(value) < 500 and value.isascii() and value.isprintable()
