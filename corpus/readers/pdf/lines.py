"""Gathers a page's words into lines, and lines whose gaps line up into tables."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from statistics import median

from .pages import Sheet, Span, Table

BULLET = re.compile(r"[•●○◦▪■□‣⁃·*–\-o\ue000-\uf8ff]")
MARKER = re.compile(
    rf"{BULLET.pattern}|\(?(?:\d{{1,2}}|[a-zA-Z]|[ivx]{{2,4}})[.)]|\(\d{{1,2}}\)|\d{{1,2}}(?:\.\d{{1,2}})+\.?"
)
LEADER = re.compile(r"\.{4,}|…{2,}")
COLUMN_GAP_EMS = 0.9
SAME_LINE_POINTS = 6
NEARBY_POINTS = 40
MAX_LINES_TO_ORDER = 500


@dataclass
class Line:
    cells: list[Span]
    """Runs of words, with a wide gap between one and the next."""
    size: float
    bold: bool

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


def lines_of(sheet: Sheet) -> list[Line | Table]:
    """In the order they were written, which follows the columns of a page."""
    groups: list[list[Span] | Table] = []
    for word in sheet.words:
        table = next((table for table in sheet.tables if _is_inside(word, table.area)), None)
        if table:
            groups += [] if any(group is table for group in groups) else [table]
        elif groups and isinstance(groups[-1], list) and _follows(groups[-1][-1], word):
            groups[-1].append(word)
        else:
            groups.append([word])
    items = [group if isinstance(group, Table) else _line(group) for group in groups]
    return _with_strays_in_place(items) if len(items) < MAX_LINES_TO_ORDER else items


def _with_strays_in_place(items: list[Line | Table]) -> list[Line | Table]:
    """A text box is often written last. Left there, a heading would label the wrong rows."""
    placed: list[Line | Table] = []
    cursor = 0
    for item in items:
        area = item.area
        step = area.top - placed[cursor - 1].area.top if placed else 0
        if not -2 * SAME_LINE_POINTS < step < NEARBY_POINTS:
            others = range(0 if step < 0 else cursor, len(placed))
            cursor = next((n for n in others if _is_below(placed[n].area, area)), len(placed))
            beside = cursor
            while beside and -SAME_LINE_POINTS < placed[beside - 1].area.top - area.top < NEARBY_POINTS:
                beside -= 1
            cursor = beside if cursor < len(placed) else cursor
        placed.insert(cursor, item)
        cursor += 1
    return placed


def _is_below(lower: Span, upper: Span) -> bool:
    return lower.top > upper.top + SAME_LINE_POINTS and lower.left < upper.right and upper.left < lower.right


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


def _is_inside(word: Span, area: Span) -> bool:
    across, down = (word.left + word.right) / 2, (word.top + word.bottom) / 2
    return area.left <= across <= area.right and area.top <= down <= area.bottom


def _follows(last: Span, word: Span) -> bool:
    shared = min(last.bottom, word.bottom) - max(last.top, word.top)
    return word.left >= last.left and shared >= min(last.bottom - last.top, word.bottom - word.top) / 2


def _line(words: list[Span]) -> Line:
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
    if line.is_bulleted:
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
