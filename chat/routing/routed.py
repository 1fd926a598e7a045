from dataclasses import dataclass, field

from chat.tools import Call, Passage


@dataclass(frozen=True)
class Routed:
    """An answer that the router wrote from tool results."""

    markdown: str
    """`[1]` cites the first of `sources`."""
    sources: list[Passage]
    calls: list[Call]
    """Shown as steps; their cards go with the answer."""
    status: str = "answered"
    suggestions: list[str] = field(default_factory=list)
    unanswered: list[str] = field(default_factory=list)
    """The message's other questions, which are left to search."""
