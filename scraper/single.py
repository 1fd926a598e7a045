"""One page at an editor's request: to add it, or to see what a crawl would make of it."""

from corpus.addresses import host_of, page_key

from . import fetching, reading
from .models import Scraper, Verdict
from .network import FetchError
from .reading import Reading
from .rendering import Renderer


def read_url(url: str, scraper: Scraper | None = None) -> Reading:
    """Follow redirects and the canonical link, under the same rules as a crawl."""
    found = _follow(url, scraper)
    if found.page and found.canonical and _same_host(found.canonical, found.page.url):
        canonical = _follow(found.canonical, scraper)
        return canonical if canonical.page else found
    return found


def _follow(url: str, given: Scraper | None) -> Reading:
    try:
        for _ in range(fetching.MAX_REDIRECTS + 1):
            scraper = given or Scraper(start_urls=url, delay=0)
            renderer = Renderer(scraper)
            if objection := renderer.robots.objection(url):
                return Reading(Verdict.ROBOTS, objection)
            reply = fetching.request(url, scraper.credential)
            found = reading.read(reply, scraper.selector)
            if renderer.is_needed(reply, found):
                found = renderer.read(reply, found)
            if found.verdict != Verdict.REDIRECT:
                return found
            url = found.redirect
    except FetchError as error:
        return Reading(Verdict.FAILED, str(error))
    return Reading(Verdict.REFUSED, fetching.REDIRECT_LOOP)


def _same_host(url: str, other: str) -> bool:
    return host_of(page_key(url)) == host_of(page_key(other))
