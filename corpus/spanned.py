"""Mends Markdown tables that were converted from ones with cells spanning several rows.

The rows under such a cell come out short, which puts each of their figures under the wrong heading.
"""

from collections.abc import Iterable, Iterator
from operator import eq

from .markup import TABLE_RULE, cells_of, plain

LONGEST_LABEL = 200


def with_spanned_cells(lines: Iterable[str]) -> Iterator[str]:
    """A short row takes the first cells of the full row above, if its own then match that row's better."""
    width = 0
    full: list[str] = []
    for line in lines:
        cells = cells_of(line)
        if not cells or TABLE_RULE.match(line):
            width, full = len(cells), []
        elif len(cells) == width:
            full = cells
        elif 0 < (missing := len(full) - len(cells)) < len(cells):
            label = "|".join(full[:missing])
            if len(label) <= LONGEST_LABEL and _alike(cells, full[missing:]) > _alike(cells, full):
                line, full = f"|{label}{line}", [*full[:missing], *cells]
        yield line


def _alike(cells: list[str], others: list[str]) -> int:
    return sum(map(eq, map(_kind, cells), map(_kind, others)))


def _kind(cell: str) -> tuple[bool, str]:
    """Whether it links, and whether it opens with a digit, a letter or a sign such as $."""
    first = plain(cell[:LONGEST_LABEL]).strip()[:1]
    return "](" in cell, "0" if first.isdigit() else "a" if first.isalpha() else first
