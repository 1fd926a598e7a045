"""Scrapy's side of a crawl: it fetches what `Crawl` asks for and hands back each reply."""

import asyncio
import logging
import re
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from typing import Any, Self
from urllib.parse import urlsplit

from scrapy import Request, Spider, exceptions, signals
from scrapy.core.downloader.handlers.http11 import TunnelError
from scrapy.crawler import AsyncCrawlerProcess, Crawler
from scrapy.http import Response
from twisted.python.failure import Failure

from scraper import fetching
from scraper.fetching import Reply
from scraper.models import Address, Scraper, Verdict
from scraper.network import FetchError, RefusedError
from scraper.reading import Reading
from scraper.rendering import Renderer
from scraper.robots import BARRED, ROBOTS_FAILING
from scraper.runs import Lease

from . import reader, resolver
from .crashes import CrashError, blaming
from .crawl import NOT_MODIFIED, Arrival, Crawl
from .manners import AskedToLeaveError, Manners, RobotsUnknownError
from .reader import Finding

BEING_FETCHED_OR_READ = 16
SETTINGS: dict[str, Any] = {
    "USER_AGENT": fetching.USER_AGENT,
    "CONCURRENT_REQUESTS": 4,
    "ROBOTSTXT_OBEY": True,
    "TWISTED_DNS_RESOLVER": resolver.GuardedResolver,
    "DOWNLOADER_MIDDLEWARES": {Manners: 950, resolver.ProxyGuard: 960},
    "DOWNLOAD_HANDLERS": dict.fromkeys(("data", "file", "ftp", "s3")),
    "DOWNLOAD_MAXSIZE": fetching.MAX_BYTES,
    "DOWNLOAD_WARNSIZE": 0,
    "DOWNLOAD_TIMEOUT": fetching.TIMEOUT_SECONDS,
    "DOWNLOAD_VERIFY_CERTIFICATES": True,
    "HTTPERROR_ALLOW_ALL": True,
    "URLLENGTH_LIMIT": 0,  # a request that Scrapy dropped unasked would stay in flight for ever
    "REFERER_ENABLED": False,
    "COOKIES_ENABLED": False,
    "METAREFRESH_ENABLED": False,
    "LOG_INSTALL_ROOT_HANDLER": False,
    "TELNETCONSOLE_ENABLED": False,
    "REMOTE_CONTROL_ENABLED": False,
}
REASONS: dict[type, tuple[Verdict, str]] = {
    exceptions.DownloadCancelledError: (Verdict.REFUSED, fetching.TOO_LARGE),
    exceptions.DownloadTimeoutError: (Verdict.FAILED, fetching.TOO_SLOW),
    exceptions.DownloadConnectionRefusedError: (Verdict.FAILED, fetching.UNREACHABLE),
    TunnelError: (Verdict.FAILED, fetching.PROXY_FAILED),
}


def crawl(scraper: Scraper, lease: Lease) -> None:
    readers = reader.start()
    # Django refuses queries on the event loop, and one thread keeps the writes in order.
    database = ThreadPoolExecutor(1)
    state = database.submit(Crawl, scraper, lease).result()
    logging.getLogger("scrapy").propagate = False  # it announces itself as it starts
    process = AsyncCrawlerProcess(SETTINGS | {"SCRAPER_DELAY": scraper.delay})
    # The run's log has every failure. Scrapy's would repeat each with a traceback.
    logging.getLogger("scrapy").setLevel(logging.CRITICAL)
    crawler = process.create_crawler(SiteSpider)
    process.crawl(crawler, state=state, database=database, readers=readers)
    process.start(install_signal_handlers=False)
    spider = crawler.spider
    assert isinstance(spider, SiteSpider)
    if isinstance(spider.error, CrashError):
        database.submit(spider.error.record).result()
    if spider.error or not spider.exhausted:
        raise spider.error or RuntimeError("Scrapy stopped before the crawl was over")
    database.submit(state.finish, readers).result()


class SiteSpider(Spider):
    name = "site"

    def __init__(self, state: Crawl, database: Executor, readers: Executor) -> None:
        super().__init__()
        self.state, self.database, self.readers = state, database, readers
        self.credential = state.scraper.credential
        self.renderer = Renderer(state.scraper)
        self.arrived: list[Arrival] = []
        self.progress = asyncio.Event()
        self.error: BaseException | None = None
        self.exhausted = False

    @classmethod
    def from_crawler(cls, crawler: Crawler, *args: Any, **kwargs: Any) -> Self:
        spider = super().from_crawler(crawler, *args, **kwargs)
        crawler.signals.connect(spider.give_up, signals.spider_error)
        return spider

    def give_up(self, failure: Failure) -> None:
        """Scrapy would carry on after a callback's error, and its address would stay in flight for ever."""
        self.error = self.error or failure.value
        self.progress.set()

    async def start(self) -> AsyncIterator[Request]:
        try:
            async for address in self._addresses():
                yield self._request(address)
        except Exception as error:  # Scrapy would only log it
            self.error = error

    async def _addresses(self) -> AsyncIterator[Address]:
        """Each turn sends for more pages, then stores those that came meanwhile in one transaction."""
        in_flight: set[int] = set()
        while not self.error:
            self.progress.clear()
            arrived, self.arrived = self.arrived, []
            room = BEING_FETCHED_OR_READ - len(in_flight) + len(arrived)
            for address in await self._in_database(self.state.next, room, in_flight):
                in_flight.add(address.pk)
                yield address
            if arrived:
                await self._in_database(self.state.settle, arrived)
                in_flight -= {address.pk for address, _ in arrived}
            elif in_flight:
                await self.progress.wait()
            else:
                self.exhausted = True
                return

    async def parse(self, response: Response, address: Address) -> None:
        if response.status == 304 and address.validators:
            return self._arrive(address, NOT_MODIFIED)
        headers = {
            name.decode("latin-1").lower(): b", ".join(values).decode(errors="replace")
            for name, values in response.headers.items()
        }
        reply = Reply(address.url, response.status, headers, response.body)
        reading = self.readers.submit(reader.examine_or_die, reply, self.state.scraper.selector, address.role)
        try:
            with blaming(address):
                finding = await asyncio.wrap_future(reading)
                if self.renderer.is_needed(reply, finding.reading):
                    finding = await asyncio.to_thread(reader.with_scripts_run, self.renderer, reply, finding)
                self._arrive(address, finding)
        except CrashError as error:  # at once: of the pages that a dead reader fails, the first killed it
            self.give_up(Failure(error))

    def failed(self, failure: Failure) -> None:
        address = failure.request.cb_kwargs["address"]  # type: ignore[attr-defined]
        if isinstance(failure.value, AskedToLeaveError):
            self.state.stopped_because = str(failure.value)
        self._arrive(address, Finding(Reading(*_explain(failure.value, address.url))))

    def _request(self, address: Address) -> Request:
        url, signature = self.credential.sign(address.url) if self.credential else (address.url, {})
        return Request(
            url,
            self.parse,
            errback=self.failed,
            headers=address.validators | signature,
            cb_kwargs={"address": address},
            dont_filter=True,
            # A redirect goes back through the queue, where scope and credential are judged again.
            meta={"dont_redirect": True},
        )

    def _arrive(self, address: Address, finding: Finding) -> None:
        self.arrived.append((address, finding))
        self.progress.set()

    async def _in_database(self, function: Callable[..., Any], *arguments: object) -> Any:
        return await asyncio.wrap_future(self.database.submit(function, *arguments))


def _explain(error: BaseException | None, url: str) -> tuple[Verdict, str]:
    if isinstance(error, RobotsUnknownError):
        if error.args and not isinstance(error.args[0], exceptions.IgnoreRequest):
            return _explain(error.args[0], url)
        return Verdict.FAILED, ROBOTS_FAILING
    if isinstance(error, AskedToLeaveError):
        return Verdict.FAILED, str(error)
    if isinstance(error, exceptions.IgnoreRequest):  # raised for robots.txt, and for what unpacks too large
        barred = "robots.txt" in str(error)
        return (Verdict.ROBOTS, BARRED) if barred else (Verdict.REFUSED, fetching.TOO_LARGE)
    if isinstance(error, exceptions.CannotResolveHostError):
        error = resolver.problems.get(urlsplit(url).hostname or "", FetchError(fetching.UNREACHABLE))
    if isinstance(error, FetchError):
        return Verdict.REFUSED if isinstance(error, RefusedError) else Verdict.FAILED, str(error)
    if re.search("certificate|VerificationError", str(error)):
        return Verdict.FAILED, fetching.UNTRUSTED
    return REASONS.get(type(error), (Verdict.FAILED, fetching.BROKEN_OFF))
