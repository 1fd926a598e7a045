"""Lines of words, and the tables that lines make when their gaps line up."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from statistics import median

from .spans import Span, Table

BULLET = re.compile(r"[•●○◦▪■□‣⁃·*–\-o\ue000-\uf8ff]")
MARKER = re.compile(
    rf"{BULLET.pattern}|\(?(?:\d{{1,2}}|[a-zA-Z]|[ivx]{{2,4}})[.)]|\(\d{{1,2}}\)|\d{{1,2}}(?:\.\d{{1,2}})+\.?"
)
LEADER = re.compile(r"\.{4,}|…{2,}")
COLUMN_GAP_EMS = 0.9


@dataclass
class Line:
    cells: list[Span]
    """Runs of words, with a wide gap between one and the next."""
    size: float
    bold: bool
    box: Span | None = None

    @property
    def text(self) -> str:
        return " ".join(cell.text for cell in self.cells)

    @property
    def is_bulleted(self) -> bool:
        return bool(BULLET.fullmatch(self.text.split()[0]))

    @cached_property
    def area(self) -> Span:
        first, last = self.cells[0], self.cells[-1]
        return Span("", first.left, first.top, last.right, first.bottom)


def with_aligned_tables(items: list[Line | Table]) -> list[Line | Table]:
    found: list[Line | Table] = []
    run: list[Line] = []
    for item in items:
        if run and not (isinstance(item, Line) and _continues(run, item)):
            found += _as_table(run)
            run = []
        if isinstance(item, Line) and (run or len(item.cells) > 1) and not item.is_bulleted:
            run.append(item)
        else:
            found.append(item)
    return found + _as_table(run)


def line_of(words: list[Span]) -> Line:
    size = median(word.size for word in words)
    bold = all(word.bold for word in words if any(map(str.isalpha, word.text)))
    groups = [[words[0]]]
    for word in words[1:]:
        after_marker = len(groups) == len(groups[0]) == 1 and MARKER.fullmatch(words[0].text)
        if word.left - groups[-1][-1].right > COLUMN_GAP_EMS * size and not after_marker:
            groups.append([])
        groups[-1].append(word)
    cells = [Span(" ".join(w.text for w in g), g[0].left, g[0].top, g[-1].right, g[0].bottom) for g in groups]
    return Line(cells, size, bold and any(word.bold for word in words))


def _continues(run: list[Line], line: Line) -> bool:
    gap = line.area.top - run[-1].area.bottom
    if line.is_bulleted or line.box is not run[-1].box:
        return False
    if len(line.cells) > 1:
        return -2 * line.size < gap < 2.5 * line.size and (run[-1].bold or not line.bold or gap < line.size)
    wraps = line.area.left > run[0].cells[0].right or line.text[0].islower()
    return wraps and line.bold == run[-1].bold and abs(gap) < line.size * 0.7


def _as_table(run: list[Line]) -> list[Line | Table]:
    widths = Counter(len(line.cells) for line in run if len(line.cells) > 1)
    if widths.total() < 2:
        return list(run)
    width = max(widths, key=lambda width: (widths[width] >= max(2, len(run) / 5), widths[width] * width))
    typical = [line.cells for line in run if len(line.cells) == width]
    columns = [
        (median(c.left for c in cells), median(c.right for c in cells))
        for cells in zip(*typical, strict=True)
    ]
    rows: list[list[str]] = []
    for line in run:
        # A row's own count of cells settles it; otherwise each goes under the column it overlaps most.
        places = range(width) if len(line.cells) == width else [_column(c, columns) for c in line.cells]
        if len(line.cells) > 1:
            rows.append([""] * width)
        for place, cell in zip(places, line.cells, strict=True):
            rows[-1][place] = f"{rows[-1][place]} {cell.text}".strip()
    return [Table(run[0].area, rows)]


def _column(cell: Span, columns: list[tuple[float, float]]) -> int:
    starts = [n for n, (left, _) in enumerate(columns) if abs(left - cell.left) < 2]
    overlaps = [min(right, cell.right) - max(left, cell.left) for left, right in columns]
    return starts[0] if starts else overlaps.index(max(overlaps))
