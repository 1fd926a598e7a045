"""Finds the tables on a sheet, which may hold several: one under another, or side by side."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, groupby, pairwise, takewhile

from corpus.headers import FIGURE, YEAR, looks_like_header
from corpus.language.dates import MONTH

from .layout import literal, markdown_table

VALUE = re.compile(rf"[-$€£]*\d[\d,.:/% -]*|{MONTH}\.? \d\d?\b.*", re.IGNORECASE)


@dataclass(frozen=True)
class Row:
    line: int
    """Where it starts in the file, or its row number in the sheet, counting from 1."""
    cells: list[str]
    """Trimmed, and without the empty ones at the end."""
    sheet: str = ""
    after_gap: bool = False
    is_bold: bool = False

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")


def filled_rows(rows: list[Row]) -> Iterator[Row]:
    """Without empty rows, and without the empty cells that end a row."""
    gap = False
    for row in rows:
        gap |= row.after_gap
        if end := max((n for n, cell in enumerate(row.cells, 1) if cell), default=0):
            yield Row(row.line, row.cells[:end], row.sheet, gap, row.is_bold)
            gap = False


def as_markdown(rows: list[Row]) -> str:
    tables = [table for band in _stacked(rows) for side in _side_by_side(band) for table in _stacked(side)]
    titles = [_titles(table) for table in tables]
    # A heading would claim a later table that has none of its own.
    marks = "### " if tables[1:] and all(titles[1:]) else ""
    parts = []
    for table, above in zip(tables, titles, strict=True):
        lines = [literal(" ".join(" ".join(row.cells).split())) for row in above]
        parts += [marks + line if n == 0 else line for n, line in enumerate(lines)]
        cells = [[literal(cell) for cell in row.cells] for row in table[len(above) :]]
        has_header = table is tables[0] or (bool(cells) and _may_be_header(table[len(above)]))
        parts.append(markdown_table(_with_one_header(cells), has_header=has_header))
    return "\n\n".join(filter(None, parts))


def _titles(table: list[Row]) -> list[Row]:
    """Titles above the header, and labels with a value such as "Exported", "May 1"."""
    width = max(len(row.cells) for row in table)
    return list(takewhile(lambda row: row.filled == 1 or (len(row.cells) == 2 and width > 3), table))


def _with_one_header(rows: list[list[str]]) -> list[list[str]]:
    """A sparse row above the labels names groups of columns, as "Fall" does over "Fee" and "Due"."""
    if len(rows) < 3 or all(rows[0]) or len(rows[0]) >= len(rows[1]) or not looks_like_header(rows[1]):
        return rows
    padded = rows[0] + [""] * (len(rows[1]) - len(rows[0]))
    groups: Iterator[str] = accumulate(padded, lambda last, new: new or last)
    return [[" ".join(dict.fromkeys(names)) for names in zip(groups, rows[1], strict=True)], *rows[2:]]


def _stacked(rows: list[Row]) -> list[list[Row]]:
    starts, header, last = [0], None, 0
    for n, row in enumerate(rows):
        if row.filled < 2:
            continue
        between = range(last + 1, n + 1)
        after_gap = any(rows[place].after_gap for place in between)
        if header is None:
            header = n
        elif (after_gap or last > header) and _opens_a_table(rows, n, rows[header], last, after_gap):
            starts.append(_start_of_titles(rows, between))
            header = n
        last = n
    return [rows[start:end] for start, end in pairwise([*starts, len(rows)])]


def _start_of_titles(rows: list[Row], up_to_header: range) -> int:
    """Lone cells that touch the table above are its notes, unless they are bold."""
    starts = (n for n in up_to_header if rows[n].after_gap or (rows[n].is_bold and rows[n].filled == 1))
    return next(starts, up_to_header[0])


def _opens_a_table(rows: list[Row], n: int, header: Row, last: int, after_gap: bool) -> bool:
    """An empty row alone may only part two groups of rows, so the row must also differ from data."""
    row, has_title = rows[n], n - 1 > last
    if not (after_gap or has_title or row.is_bold) or not (below := rows[n + 1 : n + 3]):
        return False
    is_reshaped = after_gap and len(row.cells) == len(below[0].cells) > len(header.cells)
    if not _may_be_header(row):
        return is_reshaped
    over_figures = any(
        label and all(FIGURE.search("".join(under.cells[column : column + 1])) for under in below)
        for column, label in enumerate(row.cells)
    )
    if not (after_gap or has_title):  # bold type may as well stress a row of data
        return over_figures and looks_like_header(row.cells) and not below[0].is_bold
    if header.is_bold or row.is_bold:
        return row.is_bold
    repeats_a_label = any(label and label in header.cells for label in row.cells)
    return over_figures or is_reshaped or repeats_a_label


def _may_be_header(row: Row) -> bool:
    """Bold labels may hold figures, as "Week 1" does. A bold total or holiday has a cell that is a value."""
    if row.is_bold:
        return not any(VALUE.fullmatch(cell) and not YEAR.fullmatch(cell) for cell in row.cells)
    return looks_like_header(row.cells)


def _side_by_side(rows: list[Row]) -> list[list[Row]]:
    """An empty column parts two tables, if each has two columns and the second has labels of its own."""
    body = [row for row in rows if row.filled > 1]
    used = sorted({n for row in body for n, cell in enumerate(row.cells) if cell})
    runs = [[n for _, n in run] for _, run in groupby(enumerate(used), lambda at: at[1] - at[0])]
    starts = [
        run[0] for last, run in pairwise(runs) if min(len(last), len(run)) > 1 and _has_labels(body, run[0])
    ]
    if not starts:
        return [rows]
    sides = []
    for left, right in pairwise([0, *starts, None]):
        cut = [replace(row, cells=row.cells[left:right]) for row in rows]
        sides.append(
            list(filled_rows([replace(row, after_gap=row.after_gap or not row.filled) for row in cut]))
        )
    return sides


def _has_labels(rows: list[Row], column: int) -> bool:
    cells = [cell for row in rows[1:] for cell in row.cells[column : column + 1] if cell]
    return len(cells) != len(rows) - 1 or sum(cell[0].isalpha() for cell in cells) > len(cells) / 2
