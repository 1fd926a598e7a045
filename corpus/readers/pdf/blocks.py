"""Writes a page's lines and tables as Markdown headings, paragraphs, list items and tables."""

from collections import Counter
from itertools import pairwise

from corpus.headers import looks_like_header
from corpus.readers.layout import literal, markdown_table

from .lines import BULLET, LEADER, MARKER, Line
from .pieces import LINE_END_HYPHEN
from .spans import Table

HEADING_CHARS = 140
Items = list[Line | Table]


def heading_levels(lines: list[Line]) -> dict[tuple[float, bool], int]:
    """The level of each style of type that stands out from the running text."""
    styles: Counter[tuple[float, bool]] = Counter()
    for line in lines:
        styles[line.size, line.bold] += len(line.text)
    plain = [style for style, _ in styles.most_common() if not style[1]]
    body = plain[0][0] if plain else min((size for size, _ in styles), default=0)
    standing_out = [
        (size, bold) for size, bold in styles if size > body * 1.15 or (bold and size >= body * 0.95)
    ]
    ranks = sorted({round(size) for size, _ in standing_out}, reverse=True)
    return {style: min(ranks.index(round(style[0])) + 1, 6) for style in standing_out}


def blocks(items: Items, levels: dict[tuple[float, bool], int]) -> list[str]:
    margin = max((item.area.right for item in items if isinstance(item, Line)), default=0)
    groups: list[list[Line] | Table] = []
    for item in items:
        last = groups[-1] if groups else None
        if isinstance(item, Line) and isinstance(last, list) and _same_block(last[-1], item, margin):
            last.append(item)
        else:
            groups.append(item if isinstance(item, Table) else [item])
    return [_table(g) if isinstance(g, Table) else _paragraph(g, levels, margin) for g in groups]


def _same_block(last: Line, line: Line, margin: float) -> bool:
    if last.box is not line.box:
        return False
    if len(last.text) <= 3 and last.area.right < line.area.left and line.area.top < last.area.bottom:
        return True  # a note's mark, set beside it
    if (
        abs(last.size - line.size) > 0.6
        or not -line.size < line.area.top - last.area.bottom < line.size * 0.6
    ):
        return False
    if last.bold != line.bold:
        return _wraps(last, line, margin) and (last.bold or line.text[0].islower())
    is_in_list = line.bold or not last.text[-1].isalpha() or MARKER.fullmatch(last.text.split()[0])
    numbered = is_in_list and MARKER.fullmatch(line.text.split()[0])
    return not (line.is_bulleted or numbered)


def _wraps(last: Line, line: Line, margin: float) -> bool:
    """Whether a line ended only because the next word did not fit."""
    margin = last.box.right if last.box else margin
    next_word = (len(line.text.split()[0]) + 3) * line.size * 0.6
    return last.area.right + next_word > margin or line.text[0].islower() or last.text[-1] == LINE_END_HYPHEN


def _paragraph(lines: list[Line], levels: dict[tuple[float, bool], int], margin: float) -> str:
    joints = ["", *(" " if _wraps(last, line, margin) else "\n" for last, line in pairwise(lines))]
    text = "".join(joint + LEADER.sub(" … ", line.text) for joint, line in zip(joints, lines, strict=True))
    first, _, rest = text.partition(" ")
    if rest and BULLET.fullmatch(first):
        return f"- {literal(rest)}"
    level = min(levels.get((line.size, line.bold), 0) for line in lines)
    if level and len(text) <= HEADING_CHARS and text[-1] not in ".,;" and any(map(str.isalpha, text)):
        level += first.strip(".").count(".") if first[0].isdigit() else 0
        return f"{'#' * min(level, 6)} {literal(' '.join(text.split()))}"
    return literal(text)


def _table(table: Table) -> str:
    rows = [[literal(cell) for cell in row] for row in table.rows]
    title = [" ".join(rows.pop(0)).strip()] if sum(map(bool, rows[0])) == 1 else []
    return "\n\n".join([*title, markdown_table(rows, has_header=looks_like_header(rows[0]))])
