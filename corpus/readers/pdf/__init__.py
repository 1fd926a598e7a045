"""PDF files: headings, paragraphs, lists and tables, with a mark where each page starts."""

import re
import zlib
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import pairwise, starmap

from corpus.headers import looks_like_header
from corpus.markup import plain
from corpus.page import RECOGNISED, UNREAD_PICTURE, Page
from corpus.readers import recognition

from .blocks import Items, blocks, heading_levels
from .lines import Line, with_aligned_tables
from .ordering import lines_of
from .pages import sheets
from .pieces import LINE_END_HYPHEN
from .spans import Sheet, Span, Table

MARGIN_SHARE = 0.09
STAMP = re.compile(r"\W*(draft|confidential|sample|copy|do not \w+)\W*", re.IGNORECASE)
CHECK_IT = "Its text was recognised from a scan, so check its figures."


def read(content: bytes, name: str) -> Page:
    return page_of(sheets(content), content, name)


def with_recognised(content: bytes, name: str, found: Mapping[int, dict]) -> Page:
    """`found` has what was recognised on each page that is a picture."""
    replaced = {
        number: Sheet(page["height"], [Span(*word) for word in page["words"]])
        for number, page in found.items()
    }
    used = []

    def better(number: int, sheet: Sheet) -> Sheet:
        new = replaced.get(number, sheet)
        if _length(new) <= 1.2 * _length(sheet):
            return replace(sheet, is_picture=False)
        used.append(number)
        return new

    page = page_of(starmap(better, enumerate(sheets(content), 1)), content, name)
    return replace(page, markdown=f"{RECOGNISED}\n\n{page.markdown}", warning=CHECK_IT) if used else page


def page_of(read_sheets: Iterable[Sheet], content: bytes, name: str) -> Page:
    found, pictures, conceals, has_text = [], [], False, False
    for number, sheet in enumerate(read_sheets, 1):
        pictures += [number] * sheet.is_picture
        conceals |= sheet.conceals
        has_text |= bool(sheet.words) and not sheet.is_picture
        found.append((sheet.height, lines_of(sheet)))
    pages = [with_aligned_tables(_without_contents(items)) for items in _without_running_heads(found)]
    _carry_table_headers(pages)
    levels = heading_levels([item for items in pages for item in items if isinstance(item, Line)])
    written = ["\n\n".join(blocks(items, levels)) for items in pages]
    headings = [x for x in re.findall(r"^(#+) (.+)", written[0], re.MULTILINE) if not STAMP.fullmatch(x[1])]
    title = plain(min(headings, key=lambda heading: len(heading[0]))[1]) if headings else ""
    warning = recognition.warning_about(pictures, has_text=has_text)
    if pictures and not has_text:  # the number tells two scans apart until their text does
        written[0] += f"\n\nThe text of this scan (no. {zlib.crc32(content)}) is being recognised."
    for number in pictures:
        written[number - 1] = f"{UNREAD_PICTURE}\n\n{written[number - 1]}".strip()
    markdown = "\n\n".join(f"<!-- page {n} -->\n\n{text}" for n, text in enumerate(written, 1) if text)
    page = Page(_with_words_rejoined(markdown), name=name, is_whole=not conceals, warning=warning)
    return replace(page, title=title or page.fallback_title)


def _length(sheet: Sheet) -> int:
    return sum(len(word.text.replace(" ", "")) for word in sheet.words)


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


def _with_words_rejoined(markdown: str) -> str:
    """A hyphen at the end of a line goes if the document spells that word without one elsewhere."""
    if LINE_END_HYPHEN not in markdown:
        return markdown
    known = set(re.findall(r"\w+", markdown.lower()))

    def rejoin(parts: re.Match[str]) -> str:
        whole = parts[1] + parts[2]
        return whole if whole.lower() in known else f"{parts[1]}-{parts[2]}"

    return re.sub(rf"\b(\w++){LINE_END_HYPHEN} ?(\w+)", rejoin, markdown).replace(LINE_END_HYPHEN, "-")
