"""The tables and the boxes that a page's lines and panels make."""

from collections import defaultdict

from pdfplumber import table as ruled

from .drawing import Drawing
from .spans import ByHeight, Span, Table

# Fewer lines cannot close a box; more are a map or a chart.
RULING_LINES = range(4, 12_000)
MAX_CROSSINGS = 40_000
TOLERANCE = 3
WIDEST_BOX = 0.7

Cell = tuple[float, float, float, float]


def tables_and_boxes(drawing: Drawing, words: list[Span]) -> tuple[list[Table], list[Span]]:
    cells = _cells(drawing)
    places = ByHeight((area := Span("", *cell), (area, cell)) for cell in cells)
    held: dict[Cell, list[Span]] = defaultdict(list)
    for word in words:
        if cell := next((cell for area, cell in places.at(word.middle) if area.holds(word)), None):
            held[cell].append(word)
    found = [_table(own, held) for own in ruled.cells_to_tables(cells)]
    # A box around a paragraph, or shading behind it, is not a table.
    tables = [table for table, full_rows in found if full_rows > 1]
    frames = [*(panel.area for panel in drawing.panels), *(Span("", *cell) for cell in held)]
    return tables, [
        frame
        for frame in frames
        if 20 < frame.width < WIDEST_BOX * drawing.width
        and frame.height > 15
        and not any(frame.holds(table.area) or table.area.holds(frame) for table in tables)
    ]


def _cells(drawing: Drawing) -> list[Cell]:
    if len(drawing.lines) not in RULING_LINES:
        return []
    edges = ruled.merge_edges([_edge(line.area) for line in drawing.lines], *[TOLERANCE] * 4)
    edges = [edge for edge in edges if max(edge["width"], edge["height"]) >= TOLERANCE]
    upright = sum(edge["orientation"] == "v" for edge in edges)
    if upright * (len(edges) - upright) > MAX_CROSSINGS:
        return []
    return ruled.intersections_to_cells(ruled.edges_to_intersections(edges, TOLERANCE, TOLERANCE))


def _edge(line: Span) -> dict:
    is_level, centre = line.width >= line.height, (line.left + line.right) / 2
    x0, top, x1, bottom = (
        (line.left, line.middle, line.right, line.middle)
        if is_level
        else (centre, line.top, centre, line.bottom)
    )
    sides = {"x0": x0, "x1": x1, "top": top, "bottom": bottom, "width": x1 - x0, "height": bottom - top}
    return sides | {"orientation": "h" if is_level else "v"}


def _table(cells: list[Cell], held: dict[Cell, list[Span]]) -> tuple[Table, int]:
    """With the count of rows that fill several cells. A cell merged downwards is repeated in each row."""
    lefts, tops = sorted({cell[0] for cell in cells}), defaultdict(list)
    for cell in cells:
        tops[cell[1]].append(cell)
    rows, full_rows = [], 0
    reaching: dict[float, tuple[float, str]] = {}
    for top in sorted(tops):
        own = {cell[0]: (cell[3], _text(held.get(cell, []))) for cell in tops[top]}
        reaching = {left: cell for left, cell in reaching.items() if cell[0] > top + 2} | own
        if filled := sum(bool(text) for _, text in own.values()):
            rows.append([reaching[left][1] if left in reaching else "" for left in lefts])
            full_rows += filled > 1 or sum(map(bool, rows[-1])) > 1 < len(own)
    area = Span("", lefts[0], min(tops), max(cell[2] for cell in cells), max(cell[3] for cell in cells))
    return Table(area, rows), full_rows


def _text(words: list[Span]) -> str:
    is_stacked = len(words) > 2 and all(
        len(word.text) == 1 and word.text.isalpha() and abs(word.left - words[0].left) < word.size / 2
        for word in words
    )
    return ("" if is_stacked else " ").join(word.text for word in words)
