"""With no language model, picks the campus tools for a question and words their results."""

from collections.abc import Sequence

from chat.routed import Routed


def route(question: str, earlier: Sequence[str]) -> Routed | None:
    """None leaves the question to search. `earlier` holds the student's messages, oldest first."""
    return None
