"""Markdown and plain text."""

import re
from dataclasses import replace

from w3lib.encoding import html_to_unicode

from corpus.addresses import is_web_address
from corpus.page import Page, UnreadableError

# Never fetched. Its domain makes a short text that is not UTF-8 count as Windows-1252.
WESTERN_SITE = "https://example.us/"
NOT_TEXT = re.compile(r"[\0-\x08\x0e-\x1a]")
SOURCE_LINE = re.compile(
    r"\s*\**source:\**\s*<?([^\s<>?]++(?:\?[^\n<>]*+)?)>?(?:\s+-{3,})?[^\S\n]*(?:\n|\Z)", re.IGNORECASE
)


def decode(content: bytes, content_type: str = "") -> str:
    """As a browser does it: by the byte-order mark or the declared charset, and else by the bytes."""
    _, text = html_to_unicode(content_type, content, url=WESTERN_SITE)
    if len(NOT_TEXT.findall(text, 0, 10_000)) > max(1, min(len(text), 10_000) / 20):
        raise UnreadableError("It is not text in UTF-8, UTF-16 (with a byte-order mark) or Windows-1252.")
    return text


def read(content: bytes, name: str) -> Page:
    return with_source(Page(decode(content).replace("\r\n", "\n").replace("\r", "\n"), name=name))


def with_source(page: Page) -> Page:
    """A first line `Source: URL` gives the page its address."""
    if (source := SOURCE_LINE.match(page.markdown)) and is_web_address(source[1]):
        return replace(
            page, markdown=page.markdown[source.end() :], url=source[1].strip().replace(" ", "%20")
        )
    return page
