"""A cited passage as it is stored, so that an answer outlives a re-crawl."""

from typing import Any

from chat.tools import Passage
from corpus.citing import opened_at
from corpus.markup import plain


def source_of(passage: Passage, quote: str = "") -> dict[str, Any]:
    """`quote` is the Markdown that the answer rests on, if that is less than the whole passage."""
    quote = plain(quote or passage.text).strip()
    return {
        "url": passage.url,
        "link": opened_at(passage.url, quote) if passage.hit else passage.url,
        "title": passage.title,
        "section": passage.section,
        "scope": str(passage.scope),
        "quote": quote,
        "passage": plain(passage.text),
        "checked_at": passage.checked_at.isoformat() if passage.checked_at else None,
        "origin": str(passage.origin),
    }
