"""HTML as the tree that a browser builds from it."""

import re
from collections import Counter

from lxml import etree
from selectolax.lexbor import LexborHTMLParser

from corpus.page import UnreadableError

MAX_TAGS = 1_000_000
MAX_DEPTH = 200
TOO_DEEP = f"Its elements are nested more than {MAX_DEPTH} deep."
# The standard's rules take time with every element that is still open, at each tag.
MAX_OPEN_TIMES_TAGS = 20_000_000
MAX_REOPENED_TIMES_TAGS = 4_000_000

_TAG = re.compile(r"<(/?)([a-zA-Z][\w:-]*)")
_SELF_ENDING = set(
    "area base br col dd dt embed hr img input li link meta option p param source td th tr track wbr".split()
)
# Left open, these are copied into each paragraph that follows.
_REOPENED = set("b big code em i s small strike strong tt u".split())
_CONTROL = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_NOSCRIPT = re.compile(r"<(/?)noscript\b", re.IGNORECASE)
_FONT = re.compile(r"<(/?)font\b([^<>]*)>", re.IGNORECASE)


def parse(html: str) -> etree._Element:
    """Lexbor mends the markup by the HTML standard, and lxml holds the result, for its XPath."""
    # Old pages open hundreds of <font> and close none.
    unclosed = sum(-1 if closing else 1 for closing, _ in _FONT.findall(html))
    html = _FONT.sub("" if unclosed > 0 else r"<\1span\2>", _CONTROL.sub("", html))
    _check_size(html)
    # A browser that runs scripts reads <noscript> as it does <noframes>: as text that ends nothing.
    mended = LexborHTMLParser(_NOSCRIPT.sub(r"<\1noframes", html)).html or ""
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(_CONTROL.sub("", mended).encode(), parser)
    for element in root.iter("noframes"):
        element.tag = "noscript"
    return root


def _check_size(html: str) -> None:
    if (tags := html.count("<")) > MAX_TAGS:
        raise UnreadableError(f"It has more than {MAX_TAGS:,} tags.")
    still_open: Counter[str] = Counter()
    depth = reopened = 0
    for closing, written in _TAG.findall(html):
        if (name := written.lower()) in _SELF_ENDING or (closing and not still_open[name]):
            continue
        step = -1 if closing else 1
        still_open[name] += step
        depth, reopened = depth + step, reopened + step * (name in _REOPENED)
        is_deep = depth > 10 * MAX_DEPTH and depth * tags > MAX_OPEN_TIMES_TAGS
        if is_deep or (reopened > 20 and reopened * tags > MAX_REOPENED_TIMES_TAGS):
            raise UnreadableError(TOO_DEEP)
