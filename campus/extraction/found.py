"""What one page says about one thing."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any


class Weight(IntEnum):
    """How far a page is trusted where pages disagree."""

    IN_PASSING = 1
    MENTIONED = 2
    LISTED = 3
    OWN_PAGE = 4
    OWN_PAGE_IN_FULL = 5


@dataclass(frozen=True)
class Found:
    kind: str
    fields: dict[str, Any]
    """Only what the page states."""
    weight: int
