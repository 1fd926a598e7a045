"""Writes the Markdown that every reader needs: literal text, tables and list numbers."""

import re
from collections.abc import Sequence

from corpus.page import UnreadableError

MAX_CELLS = 2_000_000
_SPECIAL = re.compile(r"[*\\]|<(?=[A-Za-z!/])|\](?=\()|`(?=``)|~(?=~)|(?<!\S)#(?=#*(?:\s|$))")
_MAY_BE_SPECIAL = re.compile(r"[*\\<\]`#~]")  # far quicker to rule out
_ROMAN = dict(
    zip(
        (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1),
        "m cm d cd c xc l xl x ix v iv i".split(),
        strict=True,
    )
)


def literal(text: str) -> str:
    """Text that Markdown shows as it is."""
    return _SPECIAL.sub(r"\\\g<0>", text) if _MAY_BE_SPECIAL.search(text) else text


def markdown_table(rows: Sequence[Sequence[str]], *, has_header: bool = True) -> str:
    """A table of Markdown cells, without its empty rows and columns."""
    cells = [[" ".join(cell.split()).replace("|", r"\|") for cell in row] for row in rows]
    cells = [row for row in cells if any(row)]
    columns = sorted({n for row in cells for n, cell in enumerate(row) if cell})
    if not columns:
        return ""
    if len(cells) * len(columns) > MAX_CELLS:
        raise UnreadableError(f"A table has more than {MAX_CELLS:,} cells.")
    lines = [[row[n] if n < len(row) else "" for n in columns] for row in cells]
    # A header is repeated in every chunk of the table, so a row of data must not pass for one.
    header = lines.pop(0) if has_header else [""] * len(columns)
    return "\n".join(f"| {' | '.join(line)} |" for line in [header, ["---"] * len(columns), *lines])


def numeral(number: int, style: str) -> str:
    """A list item's number in the style whose first item is "a", "A", "i", "I" or "01"; or else in digits."""
    if style == "01":
        return f"{number:02}"
    if style not in ("a", "A", "i", "I") or not 0 < number < 4000:
        return str(number)
    if style in "aA":
        return chr(ord(style) + (number - 1) % 26) * ((number + 25) // 26)
    letters = ""
    for value, roman in _ROMAN.items():
        count, number = divmod(number, value)
        letters += roman * count
    return letters if style == "i" else letters.upper()
