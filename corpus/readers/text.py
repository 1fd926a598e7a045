"""Markdown and plain text."""

import re
from dataclasses import replace

from bs4.dammit import UnicodeDammit

from corpus.addresses import is_web_address
from corpus.page import Page, UnreadableError

NOT_TEXT = re.compile(r"[\0-\x08\x0e-\x1a]")
SOURCE_LINE = re.compile(
    r"\s*\**source:\**\s*<?([^\s<>?]++(?:\?[^\n<>]*+)?)>?(?:\s+-{3,})?[^\S\n]*(?:\n|\Z)", re.IGNORECASE
)


def decode(content: bytes) -> str:
    """Text from UTF-8, UTF-16 or Windows-1252. They are tried in order: a guess goes wrong on short files."""
    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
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
