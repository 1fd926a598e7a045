"""Scrapy middleware that paces requests: the scraper's delay, Crawl-delay and Retry-After."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass
from time import monotonic
from typing import Self

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import IgnoreRequest
from scrapy.http import Response
from scrapy.robotstxt import RobotParser
from scrapy.utils.httpobj import urlparse_cached

from scraper.fetching import MAX_WAIT_SECONDS, USER_AGENT, is_passing_trouble, retry_after

BACKOFF_SECONDS = 1.0


class AskedToLeaveError(IgnoreRequest):
    """The site wants a longer wait than a run can give."""


class RobotsUnknownError(IgnoreRequest):
    """robots.txt failed, with the exception given if any. RFC 9309 says to fetch nothing then."""


@dataclass
class Host:
    delay: float
    last_request: float = float("-inf")
    quiet_until: float = 0.0
    robots_problem: RobotsUnknownError | None = None

    @property
    def wait(self) -> float:
        return max(self.last_request + self.delay, self.quiet_until) - monotonic()


class Manners:
    """Comes after the retry middleware, so it sees every attempt. Scrapy's own delay cannot be paused."""

    def __init__(self, delay: float) -> None:
        self.hosts: defaultdict[str, Host] = defaultdict(lambda: Host(delay))

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        manners = cls(crawler.settings.getfloat("SCRAPER_DELAY"))
        crawler.signals.connect(manners.adopt_crawl_delay, signals.robots_parsed)
        return manners

    def adopt_crawl_delay(self, robotparser: RobotParser, request: Request) -> None:
        host = self._host(request)
        host.delay = max(host.delay, robotparser.crawl_delay(USER_AGENT) or 0)

    async def process_request(self, request: Request) -> None:
        host = self._host(request)
        if _is_for_robots(request):  # remembered, since a redirect may lead to another host
            request.meta.setdefault("robots_of", urlparse_cached(request).netloc)
        elif host.robots_problem:
            raise RobotsUnknownError(*host.robots_problem.args)
        while (wait := host.wait) > 0:
            if wait > MAX_WAIT_SECONDS:
                raise AskedToLeaveError(
                    f"The site asks crawlers to wait more than {MAX_WAIT_SECONDS} seconds."
                )
            await asyncio.sleep(wait)
        host.last_request = monotonic()

    def process_response(self, request: Request, response: Response) -> Response:
        if response.status in (429, 503):
            asked = retry_after((response.headers.get("Retry-After") or b"").decode("latin-1"))
            wait = BACKOFF_SECONDS * 2 ** request.meta.get("retry_times", 0) if asked is None else asked
            host = self._host(request)
            host.quiet_until = max(host.quiet_until, monotonic() + wait)
        if _is_for_robots(request):
            failed = is_passing_trouble(response.status)
            self.hosts[request.meta["robots_of"]].robots_problem = RobotsUnknownError() if failed else None
        return response

    def process_exception(self, request: Request, exception: Exception) -> None:
        if _is_for_robots(request):
            self.hosts[request.meta["robots_of"]].robots_problem = RobotsUnknownError(exception)

    def _host(self, request: Request) -> Host:
        return self.hosts[urlparse_cached(request).netloc]


def _is_for_robots(request: Request) -> bool:
    return bool(request.meta.get("dont_obey_robotstxt"))
