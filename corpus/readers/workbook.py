"""An XLSX file's cells, written as the spreadsheet shows them."""

import io
from collections.abc import Iterator
from functools import cache
from typing import Any

from openpyxl import load_workbook
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.utils import range_boundaries
from openpyxl.worksheet._reader import WorkSheetParser

from corpus.page import UnreadableError

from .cells import is_invisible, shown
from .grids import Row
from .layout import MAX_CELLS
from .office import has_unseen_parts, opened

MAX_XML_BYTES = 100 * 1024 * 1024
MAX_MERGED_ROWS = 500_000
# In points of height or characters of width: dragged shut, though not marked as hidden.
SHUT_ROW, SHUT_COLUMN = 2, 0.3


def visible_rows(content: bytes) -> tuple[list[Row], bool]:
    """The rows of the visible sheets, and whether the file holds no more than they show."""
    with opened(content, "Excel", MAX_XML_BYTES) as parts:
        book = load_workbook(io.BytesIO(content), read_only=True, data_only=True, rich_text=True)
        rows: list[Row] = []
        is_whole, room = not has_unseen_parts(parts), MAX_CELLS
        for source in book.worksheets:
            if source.sheet_state == "visible":
                sheet = _Sheet(source, room)
                rows += sheet.rows()
                room, is_whole = sheet.room, is_whole and not sheet.conceals
            else:
                is_whole = False
        return rows, is_whole


class _Sheet:
    def __init__(self, source: Any, room: int) -> None:
        self.name, self.room, self.conceals = source.title, room, False
        book = source.parent
        self.style = cache(lambda style_id: _style(ReadOnlyCell(source, 1, 1, None, style_id=style_id)))
        self.cells: dict[int, dict[int, tuple[Any, int]]] = {}
        # Only the parser under openpyxl's streaming mode says what is hidden or merged.
        with source._get_source() as xml:
            self.parser = WorkSheetParser(
                xml,
                source._shared_strings,
                True,
                book.epoch,
                book._date_formats,
                book._timedelta_formats,
                True,
            )
            for number, cells in self.parser.parse():
                if filled := {
                    c["column"]: (c["value"], c["style_id"]) for c in cells if c["value"] is not None
                }:
                    self.cells[number] = filled
                    self._spend(max(filled) + 1)
        self.shut_rows = {
            int(float(number))
            for number, row in self.parser.row_dimensions.items()
            if _is_shut(row, "ht", SHUT_ROW)
        }
        self.shut_columns: set[int] = set()
        for columns in self.parser.column_dimensions.values():
            if _is_shut(columns, "width", SHUT_COLUMN):
                first = int(columns["min"])
                self.shut_columns.update(range(first, min(int(columns.get("max", first)), 16_384) + 1))

    def _spend(self, cells: int) -> None:
        self.room -= cells
        if self.room < 0:
            raise UnreadableError(f"It has more than {MAX_CELLS:,} cells.")

    def rows(self) -> Iterator[Row]:
        self._repeat_merged_cells()
        last = 0
        for number, cells in sorted(self.cells.items()):
            if number in self.shut_rows:
                self.conceals |= bool(cells)
                continue
            self.conceals |= not self.shut_columns.isdisjoint(cells)
            columns = [n for n in range(1, max(cells, default=0) + 1) if n not in self.shut_columns]
            texts = [self._text(*cells[n]) if n in cells else "" for n in columns]
            after_gap = any(n not in self.shut_rows for n in range(last + 1, number))
            is_bold = all(self.style(cells[n][1])[0].b for n in columns if n in cells)
            last = number
            yield Row(number, texts, self.name, after_gap, is_bold)

    def _text(self, value: Any, style_id: int) -> str:
        font, number_format, blends_in = self.style(style_id)
        # A table's style or a rule may put a colour behind white text.
        is_recoloured = self.parser.formatting or self.parser.tables.tablePart
        text = shown(value, font, number_format)
        if text is None or (blends_in and not is_recoloured):
            self.conceals = True
            return ""
        return text

    def _repeat_merged_cells(self) -> None:
        """A merged cell's value stands in each of its rows, in the first of its columns that is open."""
        total = 0
        for area in self.parser.merged_cells.mergeCell if self.parser.merged_cells else ():
            left, top, right, bottom = range_boundaries(area.ref)
            if (total := total + bottom - top) > MAX_MERGED_ROWS:
                raise UnreadableError(f"Its merged cells span more than {MAX_MERGED_ROWS:,} rows.")
            value = self.cells.get(top, {}).get(left)
            column = next((n for n in range(left, right + 1) if n not in self.shut_columns), left)
            for cells in filter(None, map(self.cells.get, range(top, bottom + 1))):
                # Some programs keep what the other cells held before they were merged.
                for covered in [n for n in cells if left <= n <= right]:
                    self.conceals |= cells.pop(covered) != value
                if value:
                    cells[column] = value


def _style(cell: ReadOnlyCell) -> tuple[Any, str, bool]:
    return cell.font, cell.number_format or "", is_invisible(cell.font, cell.fill)


def _is_shut(attributes: dict[str, str], size: str, least: float) -> bool:
    return attributes.get("hidden") in ("1", "true") or float(attributes.get(size, least)) < least
