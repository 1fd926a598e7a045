"""An XLSX file's cells, written as the spreadsheet shows them."""

import re
from collections.abc import Iterator
from datetime import datetime, time
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils import range_boundaries

from corpus.page import UnreadableError

from .office import opened

MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
MAX_XML_BYTES = 100 * 1024 * 1024
MAX_MERGED_ROWS = 500_000


def sheet_rows(content: bytes) -> Iterator[tuple[int, list[str], str]]:
    with opened(content, "Excel", MAX_XML_BYTES) as file:
        for sheet in load_workbook(file, read_only=True, data_only=True).worksheets:
            if sheet.sheet_state != "visible":
                continue
            sheet.reset_dimensions()  # some programs save a wrong size, which would cut the sheet short
            merged_down = _merged_down(sheet)
            above: list[str] = []
            for number, row in enumerate(sheet.iter_rows(), 1):
                cells = [_shown(cell.value, cell.number_format or "") for cell in row]
                for column in merged_down.get(number, ()):
                    if any(cells) and column < len(above):
                        cells += [""] * (column + 1 - len(cells))
                        cells[column] = above[column]
                above = list(cells) if any(cells) else above
                yield number, cells, sheet.title


def _merged_down(sheet: Any) -> dict[int, list[int]]:
    """For each row, the columns whose value is that of the cell above. Streaming leaves these empty."""
    columns: dict[int, list[int]] = {}
    total = 0
    with sheet._get_source() as source:
        for area in MERGED.findall(source.read()):
            left, top, _, bottom = range_boundaries(area.decode())
            if (total := total + bottom - top) > MAX_MERGED_ROWS:
                raise UnreadableError(f"Its merged cells span more than {MAX_MERGED_ROWS:,} rows.")
            for row in range(top + 1, bottom + 1):
                columns.setdefault(row, []).append(left - 1)
    return columns


def _shown(value: object, number_format: str) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case datetime():
            return value.isoformat(" ", "minutes").removesuffix(" 00:00")
        case time():
            return value.isoformat("minutes")
        case int() | float():
            return _number(value, number_format.split(";")[0])
    return str(value)


def _number(value: float, number_format: str) -> str:
    """Keeps what gives a number its meaning: a currency, a percentage, rounding, leading zeros."""
    currency = re.search(r"[$€£¥](?!-)", number_format.replace("[$", "["))
    decimals = len(found[1]) if (found := re.search(r"\.(0+)", number_format)) else 0
    if "%" in number_format:
        return f"{value * 100:.{decimals}f}%"
    if currency:
        return f"{'-' if value < 0 else ''}{currency[0]}{abs(value):,.{decimals}f}"
    if re.fullmatch(r"0{2,20}", number_format):
        return f"{value:0{len(number_format)}.0f}"
    return f"{value:.{decimals}f}" if decimals else f"{value:.15g}"
