"""CSV and XLSX files: as rows for importers, and as a page of Markdown tables."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, islice

from corpus.markup import tidy
from corpus.page import Page, UnreadableError

from .grids import Row, as_markdown, filled_rows
from .layout import MAX_CELLS, literal
from .text import decode, with_source

SEPARATORS = ",\t;|"
SEPARATOR_HINT = re.compile(r'"?sep=(.)"?\r?\n', re.IGNORECASE)


def read_rows(content: bytes, name: str) -> list[Row]:
    """The rows that hold anything, of a CSV or TSV file or of what a workbook shows."""
    return _rows(content, name)[0]


def read(content: bytes, name: str) -> Page:
    rows, is_whole = _rows(content, name)
    sheets = {sheet: as_markdown(list(own)) for sheet, own in groupby(rows, lambda row: row.sheet)}
    parts = (f"## {literal(sheet)}\n\n{text}" if len(sheets) > 1 else text for sheet, text in sheets.items())
    page = Page("\n\n".join(parts), name=name, is_whole=is_whole)
    return with_source(replace(page, title=page.fallback_title))


def _rows(content: bytes, name: str) -> tuple[list[Row], bool]:
    if name.lower().endswith(".xlsx"):
        from .workbook import visible_rows

        rows, is_whole = visible_rows(content)
    else:
        rows, is_whole = list(_separated_rows(decode(content))), True
    for row in rows:
        row.cells[:] = [tidy(cell).strip() if cell else "" for cell in row.cells]
    return list(filled_rows(rows)), is_whole


def _separated_rows(text: str) -> Iterator[Row]:
    hint = SEPARATOR_HINT.match(text)
    separator = hint[1] if hint and hint[1] in SEPARATORS else max(SEPARATORS, key=lambda s: _fit(text, s))
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    line, total = 1, 0
    try:
        for cells in reader:
            if (total := total + len(cells) + 1) > MAX_CELLS:
                raise UnreadableError(f"It has more than {MAX_CELLS:,} cells.")
            if not (hint and line == 1):
                yield Row(line, cells, after_gap=not "".join(cells).strip())
            line = reader.line_num + 1
    except csv.Error as error:
        raise UnreadableError(f"Line {line} has a stray or unclosed quotation mark ({error}).") from error


def _fit(text: str, separator: str) -> tuple[int, int]:
    """How many of the first rows this separator gives the same width, and that width."""
    sample = csv.reader(io.StringIO(text[:100_000], newline=""), delimiter=separator, skipinitialspace=True)
    widths = Counter(len(cells) for cells in islice(sample, 200) if len(cells) > 1)
    return max(((rows, width) for width, rows in widths.items()), default=(0, 0))
