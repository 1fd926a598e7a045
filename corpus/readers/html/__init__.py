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

from .cards import lead_with_headings
from .hiding import apply_styles
from .parsing import MAX_DEPTH, TOO_DEEP, parse
from .pruning import content_of, label_tabs, remove_clutter, words_of
from .rendering import to_markdown
from .revealing import reveal

TITLE_SEPARATOR = re.compile(r" (?:[|<>»·•–—-]|::) ")
_IS_TOO_DEEP = etree.XPath(f"boolean(.{'/*' * MAX_DEPTH})")
# A stray element ends the head early, and what follows it there lands in the body.
_TITLES = etree.XPath("//title[not(ancestor::svg)]")
_OWN_ADDRESS = etree.XPath("*/link[@rel='canonical']/@href | */meta[@property='og:url']/@content")
_SITE_NAME = etree.XPath("*/meta[@property='og:site_name']/@content")
_SITE_HEADING = re.compile(r"\b(site|dept|department|unit)[-_]*(name|title)\b", re.IGNORECASE)


def read(content: bytes, name: str) -> Page:
    """A saved page. If it names its own address, that is what an answer cites."""
    root = parse(decode(content))
    url = next(filter(is_web_address, map(str.strip, _OWN_ADDRESS(root))), "")
    return replace(page_of(root, url), name=name)


def page_of(root: etree._Element, url: str, selector: str = "") -> Page:
    """Uses the tree up. A CSS selector names the content; where it matches nothing, that is guessed."""
    if _IS_TOO_DEEP(root):
        raise UnreadableError(TOO_DEEP)
    window_title = words_of(next(iter(_TITLES(root)), None))
    title_parts = TITLE_SEPARATOR.split(window_title)
    site = _site_name(root)
    chosen = _select(root, selector)
    base = _base(root, url)
    apply_styles(root, keeping=chosen)
    reveal(root)
    label_tabs(root)
    remove_clutter(root, keeping=chosen)
    lead_with_headings(root)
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
    base = root.find("*/base[@href]")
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
