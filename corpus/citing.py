from dataclasses import dataclass, field
from datetime import datetime

from .scope import Scope
from .search import Hit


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
