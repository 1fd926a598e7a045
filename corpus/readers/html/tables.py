"""HTML tables as Markdown tables in which every row can be read alone."""

from collections.abc import Callable
from itertools import takewhile, zip_longest

from lxml import etree

from corpus.headers import looks_like_header
from corpus.page import UnreadableError
from corpus.readers.layout import markdown_table

from .pruning import Element, words_of

MAX_COLUMNS = 100
# Spans repeat text, so a small page could ask for a huge table.
MAX_REPEATED_CHARS = 1_000_000
LAYOUT_CELL_CHARS = 1500

_ROWS = etree.XPath("tr | */tr")
_CELLS = etree.XPath("td | th")
Render = Callable[[Element], str]


def render_table(table: Element, as_blocks: Render, as_line: Render) -> str:
    rows = [cells for row in _ROWS(table) if (cells := _CELLS(row))]
    if _is_layout(table, rows):
        return as_blocks(table)
    headers = len(list(takewhile(_is_header_row, rows)))
    headers = headers if headers < len(rows) else 1
    grid = _grid(rows, headers, as_line)
    above = [as_line(caption) for caption in table.iterchildren("caption")]
    while len(grid) > 1 and len(rows[0]) == 1 and (headers != 1 or _is_header_row(rows[1])):
        above.append(grid.pop(0)[0])  # a title across the whole table
        rows, headers = rows[1:], max(headers - 1, 0)
    if headers > 1:
        columns = zip_longest(*grid[:headers], fillvalue="")
        grid[:headers] = [[" ".join(dict.fromkeys(names)) for names in columns]]
    has_header = headers > 0 or (rows[0][0].tag != "th" and looks_like_header(grid[0]))
    return "\n\n".join([*above, markdown_table(grid, has_header=has_header)])


def _is_layout(table: Element, rows: list[list[Element]]) -> bool:
    if table.get("role") == "presentation" or max(map(len, rows), default=0) < 2:
        return True
    if next(table.iterdescendants("table", "h1"), None) is not None:
        return True
    cells = [cell for row in rows for cell in row]
    if any(cell.tag == "th" for cell in cells):
        return False
    return len(rows) == 1 or any(len(words_of(cell)) > LAYOUT_CELL_CHARS for cell in cells)


def _is_header_row(cells: list[Element]) -> bool:
    if cells[0].getparent().getparent().tag == "thead":
        return True
    filled = [(cell, words) for cell in cells if (words := words_of(cell))]
    if len(filled) == 1 and len(cells) > 1:
        return False
    return all(cell.tag == "th" for cell, _ in filled)


def _grid(rows: list[list[Element]], headers: int, as_line: Render) -> list[list[str]]:
    """A cell is repeated in each row it spans, and in each column too unless it is a heading or a note."""
    grid: list[dict[int, str]] = [{} for _ in rows]
    repeated = 0
    for top, cells in enumerate(rows):
        left = 0
        for cell in cells:
            while left in grid[top]:
                left += 1
            text, width = as_line(cell), min(_span(cell, "colspan"), max(MAX_COLUMNS - left, 1))
            applies_to_each = top < headers or (left > 0 and len(text) <= 20)
            for row in grid[top : top + _span(cell, "rowspan")]:
                row.update({left + n: text if applies_to_each or not n else "" for n in range(width)})
                repeated += (len(text) + 1) * width
            repeated -= len(text) + 1
            if repeated > MAX_REPEATED_CHARS:
                raise UnreadableError("A table's merged cells make it too large.")
    return [[row.get(n, "") for n in range(max(row) + 1)] for row in grid]


def _span(cell: Element, name: str) -> int:
    value = cell.get(name, "").strip()
    return max(int(value[:5]), 1) if value.isdecimal() else 1
