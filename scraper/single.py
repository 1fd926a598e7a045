"""One page at an editor's request: to add it, or to see what a crawl would make of it."""

from protego import Protego

from corpus.addresses import host_of, page_key

from . import fetching, reading
from .credentials import Credential
from .models import Verdict
from .network import FetchError
from .reading import Reading
from .scope import absolute


def read_url(url: str, selector: str = "", credential: Credential | None = None) -> Reading:
    """Follow redirects and the canonical link, under the same rules as a crawl."""
    found = _follow(url, selector, credential)
    if found.page and found.canonical and _same_host(found.canonical, found.page.url):
        canonical = _follow(found.canonical, selector, credential)
        return canonical if canonical.page else found
    return found


def _follow(url: str, selector: str, credential: Credential | None) -> Reading:
    try:
        for _ in range(fetching.MAX_REDIRECTS + 1):
            if not robots_at(absolute("/robots.txt", url)).can_fetch(url, fetching.USER_AGENT):
                return Reading(Verdict.ROBOTS, reading.BARRED)
            found = reading.read(fetching.request(url, credential), selector)
            if found.verdict != Verdict.REDIRECT:
                return found
            url = found.redirect
    except FetchError as error:
        return Reading(Verdict.FAILED, str(error))
    return Reading(Verdict.REFUSED, fetching.REDIRECT_LOOP)


def robots_at(url: str) -> Protego:
    reply = fetching.get(url)
    if fetching.is_passing_trouble(reply.status):
        raise FetchError(reading.ROBOTS_FAILING)
    rules = reply.body.decode("utf-8-sig", errors="ignore") if reply.status == 200 else ""
    return Protego.parse(rules)


def _same_host(url: str, other: str) -> bool:
    return host_of(page_key(url)) == host_of(page_key(other))
