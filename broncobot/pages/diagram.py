"""Lays out a `graph` card in rows, each course below its prerequisites."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import fmean
from textwrap import wrap
from typing import Any

BOX_WIDTH, BOX_HEIGHT, LANE_WIDTH, GAP, ROW_GAP = 136, 62, 4, 12, 40
LABEL_CHARS = 21


@dataclass(eq=False)
class Box:
    """A course or, with no code, the lane that an arrow takes through a row."""

    code: str = ""
    label: str = ""
    done: bool = False
    depth: int = 0
    x: int = 0
    y: int = 0
    below: list["Box"] = field(default_factory=list)

    @property
    def width(self) -> int:
        return BOX_WIDTH if self.code else LANE_WIDTH

    @property
    def lines(self) -> list[str]:
        return wrap(self.label, LABEL_CHARS, max_lines=2, placeholder="…")


@dataclass(frozen=True)
class Arrow:
    kind: str
    route: list[Box]

    @property
    def path(self) -> str:
        first = self.route[0]
        steps = [f"M{first.x} {first.y}"]
        for upper, lower in pairwise(self.route):
            bottom = upper.y + BOX_HEIGHT
            # Arrows that meet at one course land side by side.
            x = lower.x + (max(-48, min(48, (upper.x - lower.x) // 6)) if lower.code else 0)
            bend = bottom + ROW_GAP // 2
            steps.append(f"V{bottom}C{upper.x} {bend + 4} {x} {bend - 8} {x} {lower.y - 7}V{lower.y - 1}")
        return "".join(steps)


@dataclass(frozen=True)
class Diagram:
    boxes: list[Box]
    arrows: list[Arrow]
    width: int
    height: int

    @property
    def kinds(self) -> set[str]:
        return {arrow.kind for arrow in self.arrows}


def lay_out(card: dict[str, Any]) -> Diagram:
    boxes = {n["id"]: Box(n["id"], n.get("label") or "", bool(n.get("done"))) for n in card["nodes"]}
    edges = [edge for edge in card["edges"] if edge["from"] in boxes and edge["to"] in boxes]
    arrows = [Arrow(edge.get("kind", "required"), [boxes[edge["from"]], boxes[edge["to"]]]) for edge in edges]
    arrows = _without_cycles(arrows)
    for _ in boxes:
        for arrow in arrows:
            arrow.route[0].depth = max(arrow.route[0].depth, arrow.route[1].depth + 1)

    rows = defaultdict(list)
    for arrow in arrows:
        first, last = arrow.route
        arrow.route[1:1] = [Box(depth=depth) for depth in range(first.depth - 1, last.depth, -1)]
        for upper, lower in pairwise(arrow.route):
            upper.below.append(lower)
    for box in [*boxes.values(), *(lane for arrow in arrows for lane in arrow.route[1:-1])]:
        rows[box.depth].append(box)

    width = max((_span(row) for row in rows.values()), default=0)
    for depth in sorted(rows):
        left = (width - _span(rows[depth]) + GAP) // 2
        for box in sorted(rows[depth], key=lambda box: fmean([lower.x for lower in box.below] or [0])):
            box.x, box.y = left + box.width // 2, (len(rows) - 1 - depth) * (BOX_HEIGHT + ROW_GAP) + 1
            left += box.width + GAP
    return Diagram(
        list(boxes.values()), arrows, width, max(0, len(rows) * (BOX_HEIGHT + ROW_GAP) - ROW_GAP + 2)
    )


def _span(row: list[Box]) -> int:
    return sum(box.width + GAP for box in row)


def _without_cycles(arrows: list[Arrow]) -> list[Arrow]:
    """Two corequisites may each name the other. The arrow that would close a circle is left out."""
    reaches: dict[Box, set[Box]] = {box: {box} for arrow in arrows for box in arrow.route}
    kept = []
    for arrow in arrows:
        start, end = arrow.route
        if start not in reaches[end]:
            kept.append(arrow)
            for reached in reaches.values():
                if start in reached:
                    reached |= reaches[end]
    return kept
