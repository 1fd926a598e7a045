"""PDF files: headings, paragraphs, lists and tables, with a mark where each page starts."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise

from corpus.headers import looks_like_header
from corpus.markup import plain
from corpus.page import Page, UnreadableError
from corpus.readers.layout import literal, markdown_table

from .lines import BULLET, LEADER, MARKER, Line, with_aligned_tables
from .ordering import lines_of
from .pages import sheets
from .pieces import LINE_END_HYPHEN
from .spans import Sheet, Table

MARGIN_SHARE = 0.09
HEADING_CHARS = 140
STAMP = re.compile(r"\W*(draft|confidential|sample|copy|do not \w+)\W*", re.IGNORECASE)
Items = list[Line | Table]


def read(content: bytes, name: str, recognised: Mapping[int, Sheet] | None = None) -> Page:
    """Pages that are pictures are named in `pictures`, unless their recognised words are given by number."""
    found, pictures, conceals = [], [], False
    try:
        for number, sheet in enumerate(sheets(content), 1):
            pictures += [number] * (sheet.is_picture and recognised is None)
            conceals |= sheet.conceals
            seen = (recognised or {}).get(number, sheet)
            found.append((seen.height, lines_of(seen)))
    except UnreadableError:
        raise
    except Exception as error:  # the libraries report damage with errors of every type
        raise UnreadableError("It is corrupt, or is not a PDF.") from error
    pages = [with_aligned_tables(_without_contents(items)) for items in _without_running_heads(found)]
    _carry_table_headers(pages)
    levels = _heading_levels([item for items in pages for item in items if isinstance(item, Line)])
    written = ["\n\n".join(_blocks(items, levels)) for items in pages]
    markdown = "\n\n".join(f"<!-- page {n} -->\n\n{text}" for n, text in enumerate(written, 1) if text)
    headings = [x for x in re.findall(r"^(#+) (.+)", written[0], re.MULTILINE) if not STAMP.fullmatch(x[1])]
    title = plain(min(headings, key=lambda heading: len(heading[0]))[1]) if headings else ""
    page = Page(_with_words_rejoined(markdown), name=name, is_whole=not conceals, pictures=tuple(pictures))
    return replace(page, title=title or page.fallback_title)


def _without_running_heads(pages: list[tuple[float, Items]]) -> list[Items]:
    """Drop what the margins repeat from page to page, such as the page number, after its first time."""

    def running_head(item: Line | Table, height: float) -> str:
        in_margin = not MARGIN_SHARE < (item.area.top + item.area.bottom) / 2 / height < 1 - MARGIN_SHARE
        is_short_line = isinstance(item, Line) and len(item.cells) < 4
        return (
            re.sub(r"\d+", "0", item.text) if isinstance(item, Line) and in_margin and is_short_line else ""
        )

    counts = Counter(head for height, items in pages for head in {running_head(i, height) for i in items})
    running = {head for head, count in counts.items() if head and count > max(2, len(pages) / 2)}
    first_height, first = pages[0]
    return [
        [i for i in first if i.area.top < first_height / 2 or running_head(i, first_height) not in running],
        *([i for i in items if running_head(i, height) not in running] for height, items in pages[1:]),
    ]


def _without_contents(items: Items) -> Items:
    """A table of contents matches every question and answers none."""
    entries = {
        place: int(number[1])
        for place, item in enumerate(items)
        if isinstance(item, Line) and (number := re.search(r"\.{4} ?(\d{1,3})$", item.text))
    }
    in_order = len(entries) >= 5 and all(a <= b for a, b in pairwise(entries.values()))
    return [item for place, item in enumerate(items) if not (in_order and place in entries)]


def _carry_table_headers(pages: list[Items]) -> None:
    """A table that runs on to the next page gets its header again."""
    for before, after in pairwise(filter(None, pages)):
        start, rest = before[-1], after[0]
        if isinstance(start, Table) and isinstance(rest, Table) and len(start.rows[0]) == len(rest.rows[0]):
            headers = [row for row in (rest.rows[0], start.rows[0]) if looks_like_header(row)]
            if headers and headers[0] is start.rows[0]:
                rest.rows.insert(0, start.rows[0])


def _heading_levels(lines: list[Line]) -> dict[tuple[float, bool], int]:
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


def _blocks(items: Items, levels: dict[tuple[float, bool], int]) -> list[str]:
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


def _with_words_rejoined(markdown: str) -> str:
    """A hyphen at the end of a line goes if the document spells that word without one elsewhere."""
    if LINE_END_HYPHEN not in markdown:
        return markdown
    known = set(re.findall(r"\w+", markdown.lower()))

    def rejoin(parts: re.Match[str]) -> str:
        whole = parts[1] + parts[2]
        return whole if whole.lower() in known else f"{parts[1]}-{parts[2]}"

    return re.sub(rf"\b(\w++){LINE_END_HYPHEN} ?(\w+)", rejoin, markdown).replace(LINE_END_HYPHEN, "-")
