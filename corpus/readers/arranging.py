"""Puts the boxes of text on a slide in the order and the groups in which they are read."""

from collections.abc import Callable
from typing import NamedTuple

from .layout import markdown_table

CELL_CHARS = 60
# Boxes are drawn by hand, and their empty edges often overlap.
SLACK = 0.12
MOST_CUTS = 6


class Box(NamedTuple):
    text: str
    left: float
    top: float
    right: float
    bottom: float


def arranged(boxes: list[Box], cuts: int = MOST_CUTS) -> str:
    if len(boxes) < 2 or not cuts:
        return "\n\n".join(box.text for box in sorted(boxes, key=lambda box: (box.top, box.left)))
    # Rows whose boxes stand in the same columns belong together, as a heading does with the box under it.
    bands: list[list[list[Box]]] = []
    for row in _parted(boxes, lambda box: (box.top, box.bottom)):
        last = bands[-1][-1] if bands else []
        if 1 < len(_columns(last)) == len(_columns([*last, *row])) == len(_columns(row)):
            bands[-1].append(row)
        else:
            bands.append([row])
    return "\n\n".join(_band(rows, cuts - 1) for rows in bands)


def _band(rows: list[list[Box]], cuts: int) -> str:
    boxes = [box for row in rows for box in row]
    columns = _columns(boxes)
    is_grid = len(rows) > 1 and len(boxes) == len(rows) * len(columns)
    if is_grid and all(len(box.text) <= CELL_CHARS and "\n" not in box.text for box in boxes):
        cells = [[box.text for box in sorted(row, key=lambda box: box.left)] for row in rows]
        return markdown_table(cells, has_header=False)
    return "\n\n".join(arranged(column, cuts) for column in columns)


def _columns(boxes: list[Box]) -> list[list[Box]]:
    return _parted(boxes, lambda box: (box.left, box.right))


def _parted(boxes: list[Box], extent: Callable[[Box], tuple[float, float]]) -> list[list[Box]]:
    """Groups with a clear gap between them along one side."""
    groups: list[list[Box]] = []
    reach = float("-inf")
    for box in sorted(boxes, key=extent):
        start, end = extent(box)
        slack = (end - start) * SLACK
        if start + slack >= reach:
            groups.append([])
        groups[-1].append(box)
        reach = max(reach, end - slack)
    return groups
