from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from corpus.scope import Scope

from .query import Query


class Confidence(StrEnum):
    HIGH = "HIGH"
    MEDIUM = "MEDIUM"
    LOW = "LOW"

    @classmethod
    def of(cls, chance: float) -> "Confidence":
        return cls.HIGH if chance >= 0.6 else cls.MEDIUM if chance >= 0.25 else cls.LOW


@dataclass(frozen=True)
class Hit:
    """A passage of a live document."""

    document_id: int
    position: int
    """Of the chunk that matched."""
    url: str
    """Where a citation leads. It starts with / for an upload, and ends in #page=N for a PDF."""
    title: str
    section: str
    text: str
    """Without link targets or emphasis."""
    markdown: str
    origin: str
    checked_at: datetime
    page: int | None = None
    site: str = ""
    key: str = ""
    scope: Scope = field(default_factory=Scope)
    matched: str = ""
    """The Markdown of the chunk that matched, before it was widened."""
    opening_section: str = ""
    """The section that the widened passage starts in."""
    score: float = 0.0
    """From 0 to 1: the estimated chance that the passage answers."""
    signals: dict[str, float] = field(default_factory=dict)
    """Each stage's score, by name."""

    @property
    def confidence(self) -> Confidence:
        return Confidence.of(self.score)


@dataclass(frozen=True)
class Results:
    mode: str
    """`hybrid` or `keyword`, with `+rerank` if the cross-encoder ran."""
    hits: list[Hit]
    asked: Query

    @property
    def query(self) -> str:
        """The query as it was searched: respelt, and in the site's language."""
        return self.asked.text
