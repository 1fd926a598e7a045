"""Decides what a reply is: a page to store, a pointer to another, or a reason to store nothing."""

import logging
import re
from dataclasses import dataclass, field, replace
from urllib.parse import urlsplit

from lxml import etree
from lxml.cssselect import CSSSelector

from corpus import readers
from corpus.addresses import page_key
from corpus.page import Page, UnreadableError
from corpus.readers.html import page_of, parse
from corpus.readers.text import decode

from . import standins
from .fetching import Reply
from .models import Verdict
from .scope import absolute

logger = logging.getLogger(__name__)

MAX_HTML_BYTES = 10 * 1024 * 1024
NO_MATCH = "The content selector matches nothing on this page, so the content was guessed."
REFRESH = re.compile(r"\s*\d(?:\.\d*)?\s*[;,]\s*url\s*=\s*['\"]?([^'\"]+)", re.IGNORECASE)
LOGIN_URL = re.compile(r"\b(log-?[io]n|sign-?[io]n|sso|idp|saml2?|shibboleth|oauth2?)\b", re.IGNORECASE)


@dataclass
class Reading:
    verdict: Verdict | None = None
    """None when there is a page to store."""
    reason: str = ""
    page: Page | None = None
    links: list[str] = field(default_factory=list)
    nofollow: list[str] = field(default_factory=list)
    redirect: str = ""
    canonical: str = ""


def read(reply: Reply, selector: str = "") -> Reading:
    if reply.redirect:
        return _redirect(reply.redirect)
    if reply.status in (404, 410):
        return Reading(Verdict.GONE, reply.status_line)
    if reply.status in (401, 403):
        return Reading(Verdict.LOGIN, f"{reply.status_line} It needs a login, or turns crawlers away.")
    if reply.status not in (200, 203):
        return Reading(Verdict.FAILED, reply.status_line)
    try:
        return _read_body(reply, selector)
    except UnreadableError as error:
        return Reading(Verdict.UNREADABLE, str(error))
    except Exception:  # one odd page must not end a crawl
        logger.exception("Reading %s failed", reply.url)
        return Reading(Verdict.UNREADABLE, "Reading it failed. The server's log has the error.")


def _redirect(target: str) -> Reading:
    parts = urlsplit(target)
    if LOGIN_URL.search(parts.netloc + parts.path):  # its query may hold a ticket, so that is not shown
        return Reading(Verdict.LOGIN, f"It redirects to a login at {target.split('?')[0]}", redirect=target)
    return Reading(Verdict.REDIRECT, f"It redirects to {target}", redirect=target)


def _read_body(reply: Reply, selector: str) -> Reading:
    media_type = reply.headers.get("content-type", "").partition(";")[0].strip().lower()
    rules = _robots_rules(reply.headers.get("x-robots-tag", ""))
    suffix = ".pdf" if reply.body.startswith(b"%PDF-") else readers.for_media_type(media_type)
    if suffix and rules & {"noindex", "none"}:
        return Reading(Verdict.NOINDEX, "The file asks not to be indexed.")
    if suffix:
        stem = page_key(reply.url).rpartition("/")[2].removesuffix(suffix)
        page = readers.read(reply.body, stem + suffix)
        kept = page.content if page.pictures else b""  # a scan is recognised later
        return Reading(page=replace(page, url=reply.url, name="", content=kept))
    if media_type not in ("text/html", "application/xhtml+xml", ""):
        raise UnreadableError(f"Its type is {media_type[:100]}, which is not a web page or a document.")
    if len(reply.body) > MAX_HTML_BYTES:
        raise UnreadableError(f"The page is larger than {MAX_HTML_BYTES >> 20} MB.")
    return _read_html(reply, selector, rules)


def _read_html(reply: Reply, selector: str, rules: set[str]) -> Reading:
    html = decode(reply.body, reply.headers.get("content-type", ""))
    root = parse(html)
    base = absolute(root.xpath("string(//base/@href)"), reply.url) or reply.url
    for meta in root.iter("meta"):
        content = meta.get("content", "")
        if meta.get("name", "").lower() in ("robots", "broncobot"):
            rules |= _robots_rules(content)
        refresh = meta.get("http-equiv", "").lower() == "refresh" and REFRESH.match(content)
        target = absolute(refresh[1], base) if refresh and not meta.xpath("ancestor::noscript") else ""
        if target and target != reply.url:
            return _redirect(target)

    reading = Reading(canonical=_canonical(root, base, reply.url))
    reading.links, reading.nofollow = _links(root, base, follow=not rules & {"nofollow", "none"})
    if rules & {"noindex", "none"}:
        return replace(reading, verdict=Verdict.NOINDEX, reason="The page asks not to be indexed.")
    headings = standins.headings_of(root)
    matches_nothing = selector and not CSSSelector(selector, translator="html")(root)
    try:
        page = page_of(root, reply.url, selector)
    except UnreadableError as error:  # its links still lead on
        verdict, reason = standins.recognise(html, headings, "") or (Verdict.UNREADABLE, str(error))
        return replace(reading, verdict=verdict, reason=reason)
    if found := standins.recognise(html, headings, page.markdown):
        return replace(reading, verdict=found[0], reason=found[1])
    return replace(reading, page=replace(page, warning=NO_MATCH) if matches_nothing else page)


def _robots_rules(directives: str) -> set[str]:
    """The rules that bind us. Those after another crawler's name, as in "googlebot: noindex", do not."""
    rules, ours = set(), True
    for directive in directives.lower().split(","):
        name, colon, rule = (part.strip() for part in directive.partition(":"))
        if colon and name.startswith(("max-", "unavailable_after")):
            continue
        ours = name == "broncobot" if colon else ours
        if ours:
            rules.update((rule if colon else name).split())
    return rules


def _links(root: etree._Element, base: str, *, follow: bool) -> tuple[list[str], list[str]]:
    followed: dict[str, bool] = {}
    for element in root.iter("a", "area", "frame", "iframe"):
        link = element.get("href") or element.get("src") or "#"
        if not link.startswith("#") and (url := absolute(link, base)):
            wanted = follow and "nofollow" not in element.get("rel", "").lower()
            followed[url] = wanted or followed.get(url, False)
    return [url for url in followed if followed[url]], [url for url in followed if not followed[url]]


def _canonical(root: etree._Element, base: str, url: str) -> str:
    named = (link.get("href") for link in root.iter("link") if link.get("rel", "").lower() == "canonical")
    canonical = absolute(next(named, None) or url, base)
    if not canonical or page_key(canonical) == page_key(url):
        return ""
    # A common fault in templates names the home page as every page's canonical.
    return "" if "/" not in page_key(canonical) and "/" in page_key(url) else canonical
