"""What is taken off a page. Positions are in points from its top left corner, with its text upright."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

BAND_POINTS = 20
MOST_BANDS = 750  # the tallest page that the format allows

Thing = TypeVar("Thing")


@dataclass(slots=True)
class Span:
    text: str
    left: float
    top: float
    right: float
    bottom: float
    size: float = 0
    bold: bool = False
    is_added: bool = False
    """Typed into a field or onto the page, and so stored apart from the line that it belongs to."""

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def holds(self, other: "Span") -> bool:
        across = (other.left + other.right) / 2
        return self.left <= across <= self.right and self.top <= other.middle <= self.bottom

    def take_in(self, other: "Span", text: str) -> None:
        self.text += text
        self.left, self.right = min(self.left, other.left), max(self.right, other.right)


@dataclass
class Table:
    area: Span
    rows: list[list[str]]


@dataclass
class Sheet:
    height: float
    words: list[Span]
    tables: list[Table] = field(default_factory=list)
    boxes: list[Span] = field(default_factory=list)
    """Frames and panels, whose words are read apart from what stands beside them."""
    is_picture: bool = False
    """Mostly an image, or letters drawn as shapes, so its text has to be recognised."""
    conceals: bool = False


class ByHeight(Generic[Thing]):
    """Finds the things at a height without going through all that is on the page."""

    def __init__(self, things: Iterable[tuple[Span, Thing]] = ()) -> None:
        self.bands: dict[int, list[Thing]] = defaultdict(list)
        for area, thing in things:
            self.add(area, thing)

    def add(self, area: Span, thing: Thing) -> None:
        for band in range(
            max(int(area.top // BAND_POINTS), 0), min(int(area.bottom // BAND_POINTS), MOST_BANDS) + 1
        ):
            self.bands[band].append(thing)

    def at(self, height: float) -> list[Thing]:
        return self.bands.get(int(height // BAND_POINTS), [])
