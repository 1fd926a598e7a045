"""Web pages: everything a visitor can read or unfold, without the navigation."""

import re
from dataclasses import replace
from functools import lru_cache
from urllib.parse import urljoin

from cssselect import SelectorError
from lxml import etree
from lxml.cssselect import CSSSelector

from corpus.addresses import is_web_address
from corpus.page import Page, UnreadableError
from corpus.readers.text import decode

from .pruning import content_of, label_tabs, remove_clutter, words_of
from .rendering import to_markdown

MAX_TAGS = 1_000_000
MAX_DEPTH = 200
TITLE_SEPARATOR = re.compile(r" (?:[|<>»·•–—-]|::) ")
_CONTROL_CHARACTERS = bytes(set(range(32)) - set(b"\t\n\r"))
# The parser would drop what follows a stray one, which a browser shows.
_END_OF_PAGE = re.compile(rb"</(?i:body|html)\s*>")
_TOO_DEEP = etree.XPath(f"boolean(.{'/*' * MAX_DEPTH})")
_OWN_ADDRESS = etree.XPath("head/link[@rel='canonical']/@href | head/meta[@property='og:url']/@content")
_SITE_NAME = etree.XPath("head/meta[@property='og:site_name']/@content")
_SITE_HEADING = re.compile(r"\b(site|dept|department|unit)[-_]*(name|title)\b", re.IGNORECASE)


def read(content: bytes, name: str) -> Page:
    """A saved page. If it names its own address, that is what an answer cites."""
    root = parse(decode(content))
    url = next(filter(is_web_address, map(str.strip, _OWN_ADDRESS(root))), "")
    return replace(page_of(root, url), name=name)


def parse(html: str) -> etree._Element:
    if html.count("<") > MAX_TAGS:
        raise UnreadableError(f"It has more than {MAX_TAGS:,} tags.")
    content = html.replace("\ufffe", "").replace("\uffff", "").encode(errors="ignore")
    content = _END_OF_PAGE.sub(b"", content.translate(None, _CONTROL_CHARACTERS))
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(content, parser)
    if root is None:
        return etree.Element("html")
    etree.strip_tags(root, "font")  # old pages open hundreds and close none
    return root


def page_of(root: etree._Element, url: str, selector: str = "") -> Page:
    """Uses the tree up. A CSS selector names the content; where it matches nothing, that is guessed."""
    if _TOO_DEEP(root):
        raise UnreadableError(f"Its elements are nested more than {MAX_DEPTH} deep.")
    window_title = words_of(root.find("head/title"))
    title_parts = TITLE_SEPARATOR.split(window_title)
    site = _site_name(root)
    chosen = _select(root, selector)
    base = _base(root, url)
    label_tabs(root)
    remove_clutter(root, keeping=chosen)
    content = chosen or content_of(root, window_title)
    headings = (words_of(heading) for part in content for heading in part.iter("h1"))
    title = next((heading for heading in headings if heading and heading != site), title_parts[0])
    markdown = to_markdown(content, base)
    others = [part for part in title_parts if _letters(part) not in _letters(title)]
    return Page(markdown, url, title, site=site or (others[-1] if others and title_parts[1:] else ""))


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text.lower())


def _select(root: etree._Element, selector: str) -> list[etree._Element]:
    try:
        matches = CSSSelector(selector, translator="html")(root) if selector.strip() else []
    except (SelectorError, etree.XPathError) as error:
        raise UnreadableError(f"The content selector is not valid CSS: {error}") from error
    matched = set(matches)
    return [match for match in matches if matched.isdisjoint(match.iterancestors())]


def _base(root: etree._Element, url: str) -> str:
    """What links are relative to, where that is not the page's own address."""
    base = root.find("head/base[@href]")
    try:
        return "" if base is None else urljoin(url, base.get("href"))
    except ValueError:
        return ""


@lru_cache(maxsize=4096)
def _marks_the_site_name(identifier: str | None, classes: str | None) -> bool:
    return bool(_SITE_HEADING.search(f"{identifier} {classes}"))


def _site_name(root: etree._Element) -> str:
    for element in root.iter("div", "a", "p", "span", "h1", "h2"):
        if _marks_the_site_name(element.get("id"), element.get("class")) and 0 < len(words_of(element)) <= 80:
            return words_of(element)
    return " ".join(next(iter(_SITE_NAME(root)), "").split())
