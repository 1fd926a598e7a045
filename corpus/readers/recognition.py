"""Recognises the text on a picture of a page, with RapidOCR's models on this machine."""

import math
import re
from functools import cache
from importlib.util import find_spec
from itertools import groupby
from statistics import median
from typing import Any

from corpus.page import UnreadableError

NOT_INSTALLED = (
    "Text recognition is not installed. An administrator can run `make scans` or `pip install rapidocr`."
)
MAX_PICTURES = 500
LONGEST_SIDE_PIXELS = 2000
POINTS_A_PIXEL = 0.4
SURE = 0.8
PROSE_CHARS = 28
HEADING_HEIGHT = 1.4
# Of its height, at each end of a found box. Left on, it would close the gap between two columns.
PADDING = 0.3

# As stored: text, left, top, right, bottom, size of type.
Words = list[list]


def is_installed() -> bool:
    return find_spec("rapidocr") is not None


def warning_about(pictures: list[int], *, has_text: bool) -> str:
    """What the editor is told about the pages that are pictures, unless the file is refused for them."""
    if not pictures:
        return ""
    if not has_text and not is_installed():
        raise UnreadableError(f"It is a scan or a picture. {NOT_INSTALLED}")
    if len(pictures) > MAX_PICTURES:
        raise UnreadableError(f"It has more than {MAX_PICTURES} scanned pages. Split it.")
    runs = [[page for _, page in run] for _, run in groupby(enumerate(pictures), lambda at: at[1] - at[0])]
    named = ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)
    which = f"Pages {named} are scans or pictures" if pictures[1:] else f"Page {named} is a scan or a picture"
    if is_installed():
        return f"{which}, and the text is being recognised in the background."
    return f"{which}, and words in a picture are not read. {NOT_INSTALLED}"


def recognise(pdf: bytes, number: int) -> dict:
    """The height of a page, counted from 1, and its runs of words in the order in which they are read."""
    from .pdf.pages import picture_of

    image = picture_of(pdf, number, LONGEST_SIDE_PIXELS)
    best: tuple[int, int, list] = (-1, 0, [])
    for turn in (0, 270, 90, 180):  # a page is often fed in sideways or upside down
        turned = image.rotate(turn, expand=True)
        found = _engine()(turned)
        lines = list(zip(found.boxes, found.txts, found.scores, strict=True)) if found.txts else []
        level = [(box.tolist(), text, score) for box, text, score in lines if _is_level(box, text)]
        sure = sum(len(text) for _, text, score in level if score >= SURE)
        best = max(best, (sure, turned.height, level), key=lambda attempt: attempt[0])
        if sure >= SURE * sum(len(text) for _, text, _ in lines):
            break
    _, height, lines = best
    return {
        "height": height * POINTS_A_PIXEL,
        "words": _in_reading_order(_straightened(lines)) if lines else [],
    }


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR

    settings = {
        "Global.log_level": "error",
        "Global.use_cls": False,  # it turns single lines, and here the whole page is turned
        "Global.text_score": 0.3,
        "Rec.rec_batch_num": 1,  # a batch is padded to its longest line
        "EngineConfig.onnxruntime.intra_op_num_threads": 1,  # the other core is for students
    }
    return RapidOCR(params=settings)


def _is_level(box: Any, text: str) -> bool:
    return bool(text.strip()) and (len(text) < 3 or math.dist(box[0], box[1]) > math.dist(box[0], box[3]))


def _straightened(lines: list) -> Words:
    """A scan is never quite straight, which would put the end of a row beside the start of the next."""
    longest = sorted((box for box, _, _ in lines), key=lambda box: box[0][0] - box[1][0])[
        : len(lines) // 4 + 1
    ]
    slope = median((box[1][1] - box[0][1]) / max(box[1][0] - box[0][0], 1) for box in longest)
    usual = median(math.dist(box[0], box[3]) for box, text, _ in lines for _ in text)
    words = []
    for box, text, _ in lines:
        across, middle = [x + slope * y for x, y in box], sum(y - slope * x for x, y in box) / 4
        # A box's height depends on its letters, so only a clear difference counts.
        height = own if (own := math.dist(box[0], box[3])) > HEADING_HEIGHT * usual else usual
        padding = min(PADDING * height, (max(across) - min(across)) / 3)
        edges = (
            min(across) + padding,
            middle - height / 2,
            max(across) - padding,
            middle + height / 2,
            height * 0.8,
        )
        words.append(
            [re.sub(r"^[•·●▪]\s*", "• ", text.strip()), *(round(x * POINTS_A_PIXEL, 1) for x in edges)]
        )
    return words


def _in_reading_order(words: Words) -> Words:
    """Row by row, except that columns of prose are read one after the other."""
    rows: list[Words] = []
    for word in sorted(words, key=lambda word: word[2] + word[4]):
        if not rows or (word[2] + word[4]) / 2 > rows[-1][0][4]:
            rows.append([])
        rows[-1].append(word)
    ordered = [word for row in rows for word in sorted(row, key=lambda word: word[1])]
    prose = [sorted((w for w in row if len(w[0]) >= PROSE_CHARS), key=lambda word: word[1]) for row in rows]
    second_columns = [own[1][1] for own, row in zip(prose, rows, strict=True) if len(row) == len(own) > 1]
    if len(second_columns) < max(4, len(rows) / 4):
        return ordered
    gutter = median(second_columns) - median(word[5] for word in words) / 2
    read: Words = []
    right: Words = []
    for word in ordered:
        if word[1] >= gutter:
            right.append(word)
        elif word[3] > gutter:  # it spans the columns, and so ends them
            read, right = [*read, *right, word], []
        else:
            read.append(word)
    return read + (_in_reading_order(right) if right and read else right)
