"""Markdown and plain text."""

import re
from dataclasses import replace

from charset_normalizer import from_bytes

from corpus.addresses import is_web_address
from corpus.markup import tidy
from corpus.page import Page, UnreadableError

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
SOURCE_LINE = re.compile(r"\s*\**source:\** *<?([^\s<>]+)>?(?:\n+-{3,})?(?:\n|\Z)", re.IGNORECASE)


def decode(content: bytes) -> str:
    best = from_bytes(content, cp_isolation=ENCODINGS, threshold=1.0).best()
    if best is None:
        raise UnreadableError("It is not text in UTF-8, UTF-16 or Windows-1252.")
    return str(best)


def read(content: bytes, name: str) -> Page:
    return with_source(Page(tidy(decode(content)), name=name))


def with_source(page: Page) -> Page:
    """A first line `Source: URL` gives the page its address."""
    if (source := SOURCE_LINE.match(page.markdown)) and is_web_address(source[1]):
        return replace(page, markdown=page.markdown[source.end() :], url=source[1])
    return page
