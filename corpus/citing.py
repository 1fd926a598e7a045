import re
from dataclasses import dataclass, field
from datetime import datetime
from urllib.parse import quote as percent_encode

from .scope import Scope
from .search import Hit

FRAGMENT_WORDS = 8


@dataclass(frozen=True)
class Passage:
    """Something that an answer can cite."""

    title: str
    text: str
    """Markdown. Facts are checked against it, and its links may appear in an answer."""
    url: str = ""
    checked_at: datetime | None = None
    section: str = ""
    origin: str = "campus"
    hit: Hit | None = None
    """Set if it is from a page rather than a record."""
    scope: Scope = field(default_factory=Scope)

    @classmethod
    def of(cls, hit: Hit) -> "Passage":
        return cls(hit.title, hit.markdown, hit.url, hit.checked_at, hit.section, hit.origin, hit, hit.scope)


def opened_at(url: str, quote: str) -> str:
    """Makes a browser scroll to the quote. It matches within one block, so take the longest line or cell."""
    block = max(re.split(r"[\n|]", quote), key=len)
    words = re.sub(r"^\s*(?:[-*+>#]+|\d+\.)\s", "", block).split()[:FRAGMENT_WORDS]
    if "#" in url or not words:
        return url
    return f"{url}#:~:text=" + percent_encode(" ".join(words), safe="").replace("-", "%2D")
