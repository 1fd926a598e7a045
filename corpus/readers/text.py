"""Markdown and plain text."""

import re
from dataclasses import replace

from w3lib.encoding import html_to_unicode

from corpus.addresses import is_web_address
from corpus.page import Page, UnreadableError
from corpus.unseen import FRONT_MATTER

# Never fetched. Its domain makes a short text that is not UTF-8 count as Windows-1252.
WESTERN_SITE = "https://example.us/"
NOT_TEXT = re.compile(r"[\0-\x08\x0e-\x1a]")
SOURCE_LINE = re.compile(
    r"\s*\**source:\**\s*<?([^\s<>?]++(?:\?[^\n<>]*+)?)>?(?:\s+-{3,})?[^\S\n]*(?:\n|\Z)", re.IGNORECASE
)
# Before a small letter, "Of" or a figure that is no section's number, or on a line to fill in.
NUMBER_SIGN = re.compile(r"^#(?= +(?:[a-z]+\b|(?i:of)\b|\d{1,3}\b(?![.)])|.*(?:__|: *\d*$)))", re.MULTILINE)
OPENING_LINE = re.compile(r"\s*(\w[^\n|]{1,78}[^\s.,:;])[ \t]*\n(?:[ \t]*|[=-]{3,})\n")
TITLE_FIELD = re.compile(r"^title ?[:=](.+)", re.MULTILINE)


def decode(content: bytes, content_type: str = "") -> str:
    """As a browser does it: by the byte-order mark or the declared charset, and else by the bytes."""
    _, text = html_to_unicode(content_type, content, url=WESTERN_SITE)
    if len(NOT_TEXT.findall(text, 0, 10_000)) > max(1, min(len(text), 10_000) / 20):
        raise UnreadableError("It is not text in UTF-8, UTF-16 (with a byte-order mark) or Windows-1252.")
    return text


def read(content: bytes, name: str) -> Page:
    page = with_source(Page(decode(content).replace("\r\n", "\n").replace("\r", "\n"), name=name))
    if name.lower().endswith(".txt"):
        return _as_plain_text(page)
    named = (front := FRONT_MATTER.match(page.markdown)) and TITLE_FIELD.search(front[2])
    return replace(page, title=named[1].strip("\"' ")) if named else page


def _as_plain_text(page: Page) -> Page:
    """Markdown is often saved as text too, but here "#" may as well stand for "number"."""
    markdown = NUMBER_SIGN.sub(r"\\#", page.markdown)
    opening = "\n# " not in markdown and OPENING_LINE.match(markdown)
    return replace(page, markdown=markdown, title=opening[1].strip() if opening else "")


def with_source(page: Page) -> Page:
    """A first line `Source: URL` gives the page its address."""
    if (source := SOURCE_LINE.match(page.markdown)) and is_web_address(source[1]):
        return replace(
            page, markdown=page.markdown[source.end() :], url=source[1].strip().replace(" ", "%20")
        )
    return page
