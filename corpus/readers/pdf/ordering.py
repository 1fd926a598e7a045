"""Puts a page's words in lines, and its lines, tables and boxes in the order in which they are read."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace

from .lines import Line, line_of
from .spans import ByHeight, Sheet, Span, Table

SAME_LINE_POINTS = 6
NEARBY_POINTS = 40
MAX_LINES_TO_ORDER = 500
MAX_ROWS_BESIDE = 60
MAX_PAIRS = 2000
BLANK = re.compile(r"_{2,}")


@dataclass
class Box:
    area: Span
    words: list[Span]


Item = Line | Table | Box


def lines_of(sheet: Sheet) -> list[Line | Table]:
    """In the order they were written, which follows the columns of a page."""
    tables = ByHeight((table.area, table) for table in sheet.tables)
    boxes = _boxes(sheet)
    groups: dict[int, list[Span] | Table | Box] = {}
    row: list[Span] = []
    for word in sheet.words:
        group = next(
            (table for table in tables.at(word.middle) if table.area.holds(word)), boxes.get(id(word))
        )
        if group is None:
            row = _extended(row, word)
        groups.setdefault(id(group or row), group or row)
    whole = {id(row) for row in _rejoined([group for group in groups.values() if isinstance(group, list)])}
    items: list[Item] = [
        _line(group) if isinstance(group, list) else group
        for key, group in groups.items()
        if key in whole or not isinstance(group, list)
    ]
    found: list[Line | Table] = []
    for item in _with_strays_in_place(items) if len(items) < MAX_LINES_TO_ORDER else items:
        found += (
            [replace(_line(row), box=item.area) for row in _rows(item.words)]
            if isinstance(item, Box)
            else [item]
        )
    return found


def _boxes(sheet: Sheet) -> dict[int, Box]:
    """For each word, by its identity, the smallest box of several lines that holds it."""
    frames = ByHeight(
        (frame, frame) for frame in sorted(sheet.boxes, key=lambda frame: frame.width * frame.height)
    )
    holders = [[frame for frame in frames.at(word.middle) if frame.holds(word)] for word in sheet.words]
    held: dict[int, list[Span]] = defaultdict(list)
    for word, own in zip(sheet.words, holders, strict=True):
        for frame in own:
            held[id(frame)].append(word)
    tall = {key for key, words in held.items() if max(w.top for w in words) > min(w.middle for w in words)}
    boxes: dict[int, Box] = {}
    by_word = {}
    for word, own in zip(sheet.words, holders, strict=True):
        if smallest := next((frame for frame in own if id(frame) in tall), None):
            by_word[id(word)] = boxes.setdefault(id(smallest), Box(smallest, []))
            by_word[id(word)].words.append(word)
    return by_word


def _rows(words: list[Span]) -> list[list[Span]]:
    rows: list[list[Span]] = [[]]
    for word in words:
        if (row := _extended(rows[-1], word)) is not rows[-1]:
            rows.append(row)
    return sorted(_rejoined(rows[1:]), key=lambda row: row[0].middle)


def _extended(row: list[Span], word: Span) -> list[Span]:
    """The row with the word, or a new row if the word does not follow it."""
    if (
        not row
        or word.left < row[-1].left
        or not _is_level(row[-1], word)
        or word.is_added > row[-1].is_added
    ):
        return [word]
    row.append(word)
    return row


def _rejoined(rows: list[list[Span]]) -> list[list[Span]]:
    """A field's value, or a correction that fits a gap, joins the row that it is seen in."""
    kept: list[list[Span]] = []
    by_height: ByHeight[list[Span]] = ByHeight()
    for row in rows:
        word = row[0]
        beside = [
            other for other in by_height.at(word.middle)[-MAX_ROWS_BESIDE:] if _is_level(other[0], word)
        ]
        nearest = min(beside, key=lambda other: _distance(other, word), default=None)
        if (
            nearest
            and (word.is_added or _distance(nearest, word) < word.size / 2)
            and _has_room(nearest, row)
        ):
            nearest += row
        else:
            kept.append(row)
            by_height.add(word, row)
    return kept


def _has_room(row: list[Span], words: list[Span]) -> bool:
    taken = [other for other in row if not BLANK.search(other.text)]
    return len(words) * len(row) < MAX_PAIRS and not any(
        other.holds(w) or w.holds(other) for other in taken for w in words
    )


def _distance(row: list[Span], word: Span) -> float:
    return max(min(other.left for other in row) - word.right, word.left - max(other.right for other in row))


def _is_level(last: Span, word: Span) -> bool:
    return min(last.bottom, word.bottom) - max(last.top, word.top) >= min(last.height, word.height) / 2


def _line(words: list[Span]) -> Line:
    if any(word.is_added for word in words):  # a value stands on the blank that was left for it
        filled = [replace(word, text=BLANK.sub("", word.text)) for word in words]
        words = [word for word in filled if word.text] or words
    return line_of(sorted(words, key=lambda word: word.left))


def _with_strays_in_place(items: list[Item]) -> list[Item]:
    """A text box is often written last. Left there, a heading would label the wrong rows."""
    placed: list[Item] = []
    cursor = 0
    for item in items:
        area = item.area
        step = area.top - placed[cursor - 1].area.top if placed else 0
        if not -2 * SAME_LINE_POINTS < step < NEARBY_POINTS:
            others = range(0 if step < 0 else cursor, len(placed))
            cursor = next((n for n in others if _is_below(placed[n].area, area)), len(placed))
            beside = cursor
            while beside and -SAME_LINE_POINTS < placed[beside - 1].area.top - area.top < NEARBY_POINTS:
                beside -= 1
            cursor = beside if cursor < len(placed) else cursor
        placed.insert(cursor, item)
        cursor += 1
    return placed


def _is_below(lower: Span, upper: Span) -> bool:
    return lower.top > upper.top + SAME_LINE_POINTS and lower.left < upper.right and upper.left < lower.right
