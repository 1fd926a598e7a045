"""Gives each Markdown table the header that a person sees on it.

Markdown demands a header row, so converters add an empty one or take the first row of data. The header is
repeated in every chunk and quote of the table, so both mislead.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from .markup import TABLE_RULE, cells_of, plain

LONGEST_LABEL = 120
ROWS_COMPARED = 8
YEAR = re.compile(r"\b(19|20)\d\d([-–/]\d{2,4})?\b")
FIGURE = re.compile(r"[\d@]")
# A whole cell that is an amount, a phone number or an e-mail address.
VALUE = re.compile(r"[$€£] ?\d[\d,.]*|\(?\d{3}\W{1,2}\d{3}\W\d{4}|[\w.+-]+@[\w.-]+")


def looks_like_header(row: Sequence[str]) -> bool:
    """Whether a first row with no markup to say so names the columns: short labels, and no amount or date."""
    labels = [YEAR.sub("", cell) for cell in row if cell.strip()]
    return len(labels) > 1 and not any(len(label) > 60 or re.search(r"[\d@]|:$", label) for label in labels)


def with_true_headers(lines: Iterable[str]) -> Iterator[str]:
    for is_table, run in groupby(lines, lambda line: bool(cells_of(line))):
        rows = list(run)
        yield from _mended(rows) if is_table and len(rows) > 2 and TABLE_RULE.match(rows[1]) else rows


def _mended(table: list[str]) -> list[str]:
    header, rule, *rows = table
    first = [cells_of(row) for row in rows[:ROWS_COMPARED]]
    if header.strip("| "):
        is_data = _is_data(_words(cells_of(header)), _words(first[0]))
        return ["|" + "  |" * len(cells_of(rule)), rule, header, *rows] if is_data else table
    width = len(cells_of(rule))
    if len(first) > 2 and _is_title(first[0]) and len(first[1]) == width and _names_columns(first[1:]):
        # The title says whom and which year the table is for, so it travels with the header.
        title = _words(first[0])[0].replace("|", r"\|").rstrip(":")
        return [f"| {title}{':' * bool(first[1][0].strip())}{rows[1][1:]}", rule, *rows[2:]]
    if len(first) > 1 and len(first[0]) == width and _names_columns(first):
        return [rows[0], rule, *rows[1:]]
    return table


def _words(cells: list[str]) -> list[str]:
    return [plain(cell).strip() for cell in cells]


def _is_title(cells: list[str]) -> bool:
    title, *rest = _words(cells)
    return 0 < len(title) <= LONGEST_LABEL and not any(rest)


def _is_data(header: list[str], below: list[str]) -> bool:
    """One amount over another is data. A row of amounts may well name the columns of a grid."""
    values = [
        cell
        for cell, under in zip(header, below, strict=False)
        if VALUE.fullmatch(cell) and VALUE.fullmatch(under)
    ]
    return bool(values) and sum(value[0] in "$€£" for value in values) < 2


def _names_columns(rows: list[list[str]]) -> bool:
    """Whether the first row differs from the rest: by bold type, or as words that stand over figures."""
    labels = _words(rows[0])
    if sum(map(bool, labels)) < 2 or any(len(x) > LONGEST_LABEL or VALUE.search(x) for x in labels):
        return False
    if _is_bold(rows[0]):
        return not all(map(_is_bold, rows[1:]))
    body = [_words(row) for row in rows[1:] if len(row) == len(labels)]
    return (
        looks_like_header(labels)
        and not any("](" in cell for cell in rows[0])
        and any(
            label
            and not FIGURE.search(label)
            and sum(bool(FIGURE.search(x)) for x in column) > 0.8 * len(body)
            for label, *column in zip(labels, *body, strict=True)
        )
    )


def _is_bold(cells: list[str]) -> bool:
    filled = [cell.strip() for cell in cells if cell.strip()]
    return all(cell.startswith("**") and cell.rstrip("\\*:").count("**") % 2 for cell in filled)
