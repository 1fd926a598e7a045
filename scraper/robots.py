"""A site's robots.txt, for what is fetched without Scrapy."""

from protego import Protego

from . import fetching
from .network import FetchError
from .scope import absolute

BARRED = "The site's robots.txt forbids it."
ROBOTS_FAILING = "The site's robots.txt is failing, so nothing may be fetched."
LONGEST_DELAY_SECONDS = 30


class Rules:
    def __init__(self) -> None:
        self.by_site: dict[str, Protego | FetchError] = {}

    def objection(self, url: str) -> str:
        """Why the URL may not be fetched, or "" if it may. Raises `FetchError` while that cannot be known."""
        return "" if self._of(url).can_fetch(url, fetching.USER_AGENT) else BARRED

    def delay(self, url: str) -> float:
        return min(self._of(url).crawl_delay(fetching.USER_AGENT) or 0, LONGEST_DELAY_SECONDS)

    def _of(self, url: str) -> Protego:
        if (address := absolute("/robots.txt", url)) not in self.by_site:
            try:
                self.by_site[address] = _fetched(address)
            except FetchError as error:
                self.by_site[address] = error
        if isinstance(rules := self.by_site[address], FetchError):
            raise rules
        return rules


def _fetched(address: str) -> Protego:
    reply = fetching.get(address)
    if fetching.is_passing_trouble(reply.status):
        raise FetchError(ROBOTS_FAILING)
    return Protego.parse(reply.body.decode("utf-8-sig", errors="ignore") if reply.status == 200 else "")
