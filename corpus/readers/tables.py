"""CSV and XLSX files: as rows for importers, and as a page of Markdown tables."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, islice, takewhile

from corpus.headers import looks_like_header
from corpus.markup import tidy
from corpus.page import Page, UnreadableError

from .layout import MAX_CELLS, literal, markdown_table
from .text import decode, with_source

SEPARATORS = ",\t;|"
SEPARATOR_HINT = re.compile(r'"?sep=(.)"?\r?\n', re.IGNORECASE)


@dataclass(frozen=True)
class Row:
    line: int
    """Where it starts in the file, or its row number in the sheet, counting from 1."""
    cells: list[str]
    """Trimmed, and without the empty ones at the end."""
    sheet: str = ""


def read_rows(content: bytes, name: str) -> list[Row]:
    """The rows that hold anything, of a CSV or TSV file or of a workbook's visible sheets."""
    if name.lower().endswith(".xlsx"):
        from .workbook import sheet_rows

        found = sheet_rows(content)
    else:
        found = _separated_rows(decode(content))
    rows, total = [], 0
    for line, cells, sheet in found:
        if (total := total + len(cells) + 1) > MAX_CELLS:
            raise UnreadableError(f"It has more than {MAX_CELLS:,} cells.")
        while cells and not cells[-1].strip():
            cells.pop()
        if cells:
            rows.append(Row(line, [tidy(cell).strip() if cell else "" for cell in cells], sheet))
    return rows


def read(content: bytes, name: str) -> Page:
    sheets: dict[str, list[list[str]]] = {}
    for row in read_rows(content, name):
        sheets.setdefault(row.sheet, []).append([literal(cell) for cell in row.cells])
    parts = []
    for sheet, rows in sheets.items():
        if len(sheets) > 1:
            parts.append(f"## {literal(sheet)}")
        titles = list(takewhile(partial(_is_a_note, width=max(map(len, rows))), rows))
        parts += [" ".join(filter(None, cells)) for cells in titles]
        parts.append(markdown_table(_with_one_header(rows[len(titles) :])))
    page = with_source(Page("\n\n".join(parts), name=name))
    return Page(page.markdown, page.url, Page("", name=name).fallback_title, name)


def _is_a_note(cells: list[str], width: int) -> bool:
    """A title above the header, or a label and its value such as "Exported", "May 1"."""
    return sum(map(bool, cells)) == 1 or (len(cells) == 2 and width > 3)


def _with_one_header(rows: list[list[str]]) -> list[list[str]]:
    """A sparse row above the labels names groups of columns, as "Fall" does over "Fee" and "Due"."""
    if len(rows) < 3 or all(rows[0]) or len(rows[0]) >= len(rows[1]) or not looks_like_header(rows[1]):
        return rows
    padded = rows[0] + [""] * (len(rows[1]) - len(rows[0]))
    groups: Iterator[str] = accumulate(padded, lambda last, new: new or last)
    return [[f"{group} {label}" for group, label in zip(groups, rows[1], strict=True)], *rows[2:]]


def _separated_rows(text: str) -> Iterator[tuple[int, list[str], str]]:
    hint = SEPARATOR_HINT.match(text)
    separator = hint[1] if hint and hint[1] in SEPARATORS else max(SEPARATORS, key=lambda s: _fit(text, s))
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    line = 1
    try:
        for cells in reader:
            if not (hint and line == 1):
                yield line, cells, ""
            line = reader.line_num + 1
    except csv.Error as error:
        raise UnreadableError(f"Line {line} has a stray or unclosed quotation mark ({error}).") from error


def _fit(text: str, separator: str) -> tuple[int, int]:
    """How many of the first rows this separator gives the same width, and that width."""
    sample = csv.reader(io.StringIO(text[:100_000], newline=""), delimiter=separator, skipinitialspace=True)
    widths = Counter(len(cells) for cells in islice(sample, 200) if len(cells) > 1)
    return max(((rows, width) for width, rows in widths.items()), default=(0, 0))
