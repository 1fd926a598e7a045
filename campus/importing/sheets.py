"""CSV and XLSX: finding the header, and putting each cell under it."""

from collections import Counter
from itertools import groupby

from corpus.page import UnreadableError
from corpus.readers.tables import Row, read_rows

from .columns import names_of, squeezed
from .table import Problem, Table

HEADER_WITHIN = 30
MAX_COLUMNS = 500


def read(kind: str, content: bytes, name: str) -> Table:
    sheets = {sheet: list(rows) for sheet, rows in groupby(read_rows(content, name), lambda row: row.sheet)}
    known = {sheet: max(_known(kind, row) for row in rows[:HEADER_WITHIN]) for sheet, rows in sheets.items()}
    table = Table()
    for sheet, rows in sheets.items():
        if 2 * known[sheet] < max(known.values()):
            table.notes.append(f"The sheet “{sheet}” was left out: it has other columns.")
        else:
            _add_sheet(table, kind, rows, known[sheet], f"{sheet}, line" if len(sheets) > 1 else "Line")
    return table


def _add_sheet(table: Table, kind: str, rows: list[Row], most_known: int, line: str) -> None:
    usual_width = Counter(_filled(row) for row in rows[:200]).most_common(1)[0][0]
    headers = (
        row for row in rows if 2 * _known(kind, row) >= most_known and 2 * _filled(row) > min(usual_width, 4)
    )
    header = next(headers, rows[0])
    above = rows[max(rows.index(header) - 1, 0)]
    if not most_known and len(above.cells) == len(header.cells) and not above.cells[0]:
        header = above  # its first column numbers the rows, and has no name
    if len(header.cells) > MAX_COLUMNS:
        raise UnreadableError(f"It has more than {MAX_COLUMNS} columns.")
    columns: list[str] = []
    for number, cell in enumerate(header.cells, 1):
        title = " ".join(cell.split())
        columns.append(title if title and title not in columns else f"{title} (column {number})".strip())
    table.columns = list(dict.fromkeys(table.columns + columns))
    for row in rows[rows.index(header) + 1 :]:
        where = f"{line} {row.line}"
        if row.cells == header.cells or _known(kind, row) > max(2, 0.6 * _filled(row)):
            table.notes.append(f"{where} is another header and was skipped.")
        elif squeezed(next(filter(None, row.cells), "")) in ("total", "totals", "grandtotal"):
            table.notes.append(f"{where} is a total and was skipped.")
        elif len(row.cells) > len(columns):
            message = (
                f"It has {len(row.cells)} cells under {len(columns)} headings. Is a separator not quoted?"
            )
            table.problems.append(Problem(where, message, tuple(row.cells)))
        else:
            table.rows.append((where, dict(zip(columns, row.cells, strict=False))))


def _known(kind: str, row: Row) -> int:
    return len({squeezed(cell) for cell in row.cells if len(cell) < 40} & names_of(kind))


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))
