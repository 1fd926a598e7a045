"""Takes the lines of words and the ruled tables off each page of a PDF."""

import ctypes
import io
import math
import re
import threading
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from corpus.page import UnreadableError

MAX_PAGES = 2000
MAX_CHARACTERS = 10_000_000
# Fewer drawn shapes cannot rule a table; more are a map or a chart.
RULING_SHAPES = range(5, 3000)
# A scanner or a fax stamps a few words on its picture. Recognised text would have many more.
STAMP_WORDS = 8
CAPTION_WORDS = 30
LETTER_SHAPES = 50
LINE_END_HYPHEN = "\x02"

_WORD = re.compile(r"[^\s\x02]+\x02?")
_PDFIUM = threading.Lock()  # the library is not thread-safe


@dataclass(slots=True)
class Span:
    text: str
    left: float
    top: float
    right: float
    bottom: float
    size: float = 0
    bold: bool = False


@dataclass
class Table:
    area: Span
    rows: list[list[str]]


@dataclass
class Sheet:
    """One page. Positions are in points from its top left corner, as it is shown."""

    height: float
    words: list[Span]
    is_picture: bool
    """Mostly an image, or letters drawn as shapes, so there may be text on it that cannot be read."""
    may_have_ruling: bool
    tables: list[Table] = field(default_factory=list)

    @property
    def has_text(self) -> bool:
        return len(self.words) >= (STAMP_WORDS if self.is_picture else 1)


def sheets(content: bytes) -> Iterator[Sheet]:
    """PDFium reads words quickly. The slower pdfplumber sees only the pages that may hold a ruled table."""
    with _PDFIUM:
        document = _open(content)
        count = len(document)
    ruling, characters = None, 0
    try:
        if count > MAX_PAGES:
            raise UnreadableError(f"It has more than {MAX_PAGES:,} pages.")
        for number in range(count):
            with _PDFIUM, closing(document[number]) as page, closing(page.get_textpage()) as text:
                if (characters := characters + text.count_chars()) > MAX_CHARACTERS:
                    raise UnreadableError(f"It has more than {MAX_CHARACTERS:,} characters.")
                sheet = _sheet(page, text)
            if sheet.may_have_ruling:
                import pdfplumber

                ruling = ruling or pdfplumber.open(io.BytesIO(content))
                sheet.tables = _ruled_tables(ruling.pages[number])
            yield sheet
    finally:
        with _PDFIUM:
            document.close()


def _open(content: bytes) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(content)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise UnreadableError("It is encrypted. Save a copy without the password.") from error
        raise


def _sheet(page: pdfium.PdfPage, text: pdfium.PdfTextPage) -> Sheet:
    width, height = page.get_size()
    words = list(_words(page, text))
    shapes = [_size(shape) for shape in page.get_objects([raw.FPDF_PAGEOBJ_PATH], max_depth=3)]
    pictures = map(_size, page.get_objects([raw.FPDF_PAGEOBJ_IMAGE], max_depth=3))
    is_covered = sum(w * h for w, h in pictures) > width * height / 2
    is_picture = (is_covered and len(words) < CAPTION_WORDS) or (not words and len(shapes) > LETTER_SHAPES)
    upright, level = (sum(size[side] > 6 for size in shapes) for side in (1, 0))
    return Sheet(height, words, is_picture, len(shapes) in RULING_SHAPES and min(upright, level) >= 3)


def _size(shape: pdfium.PdfObject) -> tuple[float, float]:
    left, bottom, right, top = shape.get_bounds()
    return right - left, top - bottom


def _words(page: pdfium.PdfPage, text: pdfium.PdfTextPage) -> Iterator[Span]:
    handle, rotation, (x0, y0, x1, y1) = text.raw, page.get_rotation(), page.get_mediabox()
    codes = (raw.FPDFText_GetUnicode(handle, index) for index in range(text.count_chars()))
    characters = "".join(chr(code) if 0 < code < 0x110000 else " " for code in codes)
    first, last, matrix, font = (
        raw.FS_RECTF(),
        raw.FS_RECTF(),
        raw.FS_MATRIX(),
        ctypes.create_string_buffer(128),
    )
    for word in _WORD.finditer(characters):
        start = word.start()
        raw.FPDFText_GetLooseCharBox(handle, start, first)
        raw.FPDFText_GetLooseCharBox(handle, word.end() - 1, last)
        raw.FPDFText_GetMatrix(handle, start, matrix)
        raw.FPDFText_GetFontInfo(handle, start, font, len(font), None)
        left, right = min(first.left, last.left) - x0, max(first.right, last.right) - x0
        top, bottom = y1 - max(first.top, last.top), y1 - min(first.bottom, last.bottom)
        across, down = x1 - x0, y1 - y0
        for _ in range(rotation // 90):
            left, top, right, bottom, across, down = down - bottom, left, down - top, right, down, across
        size = abs(raw.FPDFText_GetFontSize(handle, start)) * math.hypot(matrix.c, matrix.d)
        yield Span(word[0], left, top, right, bottom, round(size, 1), b"bold" in font.value.lower())


def _ruled_tables(page: Any) -> list[Table]:
    with closing(page):
        tables = [Table(Span("", *found.bbox), _rows(found)) for found in page.find_tables()]
    # A box around a paragraph, or shading behind it, is not a table.
    return [table for table in tables if sum(sum(map(bool, row)) > 1 for row in table.rows) > 1]


def _rows(table: Any) -> list[list[str]]:
    """A cell merged downwards is repeated in each of its rows."""
    rows: list[list[str]] = []
    reaching: dict[int, tuple[float, str]] = {}
    for row, texts in zip(table.rows, table.extract(), strict=True):
        own = {n: (box[3], texts[n] or "") for n, box in enumerate(row.cells) if box}
        reaching = {n: cell for n, cell in reaching.items() if cell[0] > row.bbox[1] + 2} | own
        if any(texts):
            rows.append([reaching[n][1] if n in reaching else "" for n in range(len(texts))])
    return rows
