"""CSV that a spreadsheet opens as text."""

import csv
import io
from collections.abc import Iterable

BYTE_ORDER_MARK = "\ufeff"  # without it, Excel misreads UTF-8
FORMULA_OPENINGS = tuple("=+-@＝＋－＠")


def csv_line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    # Text is always quoted, so that a semicolon or tab in it starts no new cell in another locale.
    csv.writer(line, quoting=csv.QUOTE_NONNUMERIC).writerow(map(_defused, cells))
    return line.getvalue()


def csv_headers(name: str) -> dict[str, str]:
    return {
        "Content-Type": "text/csv; charset=utf-8",
        "Content-Disposition": f'attachment; filename="{name}"',
    }


def _defused(cell: object) -> object:
    if isinstance(cell, str) and (
        cell.lstrip().startswith(FORMULA_OPENINGS) or cell.startswith(("\t", "\r"))
    ):
        return f"'{cell}"
    return cell
