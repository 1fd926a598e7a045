"""A cited passage as it is stored, so that an answer outlives a re-crawl."""

import re
from typing import Any
from urllib.parse import quote as percent_encode

from chat.tools import Passage
from corpus.markup import plain

FRAGMENT_WORDS = 8


def source_of(passage: Passage, quote: str = "") -> dict[str, Any]:
    """`quote` is the Markdown that the answer rests on, if that is less than the whole passage."""
    quote = plain(quote or passage.text).strip()
    return {
        "url": passage.url,
        "link": passage.url + (_text_fragment(quote) if passage.hit and "#" not in passage.url else ""),
        "title": passage.title,
        "section": passage.section,
        "scope": str(passage.scope),
        "quote": quote,
        "passage": plain(passage.text),
        "checked_at": passage.checked_at.isoformat() if passage.checked_at else None,
        "origin": str(passage.origin),
    }


def _text_fragment(quote: str) -> str:
    """Makes a browser scroll to the quote. It matches within one block, so take the longest line or cell."""
    block = max(re.split(r"[\n|]", quote), key=len)
    words = re.sub(r"^\s*(?:[-*+>#]+|\d+\.)\s", "", block).split()[:FRAGMENT_WORDS]
    return "#:~:text=" + percent_encode(" ".join(words), safe="").replace("-", "%2D") if words else ""
