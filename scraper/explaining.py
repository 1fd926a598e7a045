"""Why a URL is, or is not, in the index."""

from dataclasses import dataclass

from corpus.addresses import page_key
from corpus.models import Document, State

from .models import Address, Scraper


@dataclass(frozen=True)
class Explanation:
    indexed: bool
    headline: str
    document: Document | None
    scrapers: list[tuple[Scraper, Address | None, str]]
    """What each scraper found, or why it has not."""


def explain(url: str) -> Explanation:
    key = page_key(url)
    document = Document.objects.filter(key=key).defer("source", "text", "links").first()
    scrapers: list[tuple[Scraper, Address | None, str]] = []
    for scraper in Scraper.objects.filter(kind=Scraper.Kind.SITE):
        if address := scraper.addresses.filter(key=key).first():
            scrapers.append((scraper, address, address.reason + _absence(address)))
        elif scraper.scope.has_host_of(url):
            scrapers.append((scraper, None, _why_not_met(scraper, url)))
    indexed = bool(document and document.state == State.LIVE)
    return Explanation(indexed, _headline(document, covered=bool(scrapers)), document, scrapers)


def _headline(document: Document | None, *, covered: bool) -> str:
    if document is None:
        return "It is not indexed." if covered else "It is not indexed, and no scraper covers its site."
    if document.state == State.HIDDEN:
        return "It is not indexed, because an editor hid it."
    if document.state == State.RETIRED:
        return "It is not indexed, because it was retired when it left its site. It can be restored."
    if document.copy_of:
        return f"It is indexed as a copy of {document.copy_of.link}, which answers cite in its place."
    return "It is indexed."


def _absence(address: Address) -> str:
    if not address.misses:
        return ""
    return f" Complete runs in a row that did not find it as a linked page: {address.misses}."


def _why_not_met(scraper: Scraper, url: str) -> str:
    if objection := scraper.scope.objection(url):
        return objection
    if not scraper.runs.exists():
        return (
            "The scraper is paused and has never run." if scraper.paused else "The scraper has not run yet."
        )
    return "No page or sitemap that the scraper has read links to it."
