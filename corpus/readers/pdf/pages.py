"""Takes the words, tables and boxes off each page of a PDF."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace

import pypdfium2 as pdfium
import pypdfium2.raw as raw
from PIL.Image import Image

from corpus.page import UnreadableError

from .annotations import Annotations, flatten
from .drawing import Drawing
from .pieces import Piece, Text, words_of
from .ruling import tables_and_boxes
from .seeing import hidden_among, unstruck, without_watermarks
from .spans import Sheet, Span

MAX_PAGES = 2000
MAX_CHARACTERS = 10_000_000
# A scanner or a fax stamps a few words on its picture. Recognised text would have many more.
CAPTION_WORDS = 30
LETTER_SHAPES = 50

_PDFIUM = threading.Lock()  # the library is not thread-safe


def sheets(content: bytes) -> Iterator[Sheet]:
    try:
        yield from _sheets(content)
    except UnreadableError:
        raise
    except Exception as error:  # the libraries report damage with errors of every type
        raise UnreadableError("It is corrupt, or is not a PDF.") from error


def _sheets(content: bytes) -> Iterator[Sheet]:
    with _opened(content) as (document, count):
        characters = 0
        for number in range(count):
            with _PDFIUM:
                annotations = Annotations([], conceals=document.count_attachments() > 0)
                page = document[number]
                if raw.FPDFPage_GetAnnotCount(page):
                    with closing(page):
                        own = flatten(document, page)
                    annotations, page = (
                        own._replace(conceals=own.conceals or annotations.conceals),
                        document[number],
                    )
                with closing(page):
                    sheet, used = _sheet(page, annotations, MAX_CHARACTERS - characters)
            characters += used
            yield sheet


def picture_of(content: bytes, number: int, longest_side: int) -> Image:
    """A page, counted from 1, as an image."""
    with _opened(content) as (document, _), _PDFIUM, closing(document[number - 1]) as page:
        scale = longest_side / max(page.get_size())
        with closing(page.render(scale=scale)) as bitmap:
            return bitmap.to_pil().convert("RGB")


@contextmanager
def _opened(content: bytes) -> Iterator[tuple[pdfium.PdfDocument, int]]:
    with _PDFIUM:
        try:
            document = pdfium.PdfDocument(content)
        except pdfium.PdfiumError as error:
            if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
                raise UnreadableError("It is encrypted. Save a copy without the password.") from error
            raise
        document.init_forms()
        count = len(document)
    try:
        if count > MAX_PAGES:
            raise UnreadableError(f"It has more than {MAX_PAGES:,} pages.")
        yield document, count
    finally:
        with _PDFIUM:
            document.close()


def _sheet(page: pdfium.PdfPage, annotations: Annotations, room: int) -> tuple[Sheet, int]:
    drawing = Drawing(page)
    with closing(page.get_textpage()) as text_page:
        if (characters := text_page.count_chars()) > room:
            raise UnreadableError(f"It has more than {MAX_CHARACTERS:,} characters.")
        words, hidden = _words(page, text_page, drawing)
    if hidden:
        # The library takes a letter on top of its twin for false bold type, and drops it. So read again.
        for piece in hidden:
            raw.FPDFPageObj_SetIsActive(piece.ink.handle, piece.ink.is_seen)
        with closing(page.get_textpage()) as text_page:
            words, _ = _words(page, text_page, drawing)
    for mark, corners in annotations.tick_boxes:
        area = drawing.area(*corners)
        words.append(replace(area, text=mark, size=area.height, is_added=True))
    is_covered = (
        sum(p.area.width * p.area.height for p in drawing.pictures) > drawing.width * drawing.height / 2
    )
    is_drawn = not words and bool(drawing.pictures or drawing.paths > LETTER_SHAPES)
    is_picture = (is_covered and len(words) < CAPTION_WORDS) or is_drawn
    tables, boxes = tables_and_boxes(drawing, words)
    return Sheet(
        drawing.height, words, tables, boxes, is_picture, annotations.conceals or bool(hidden)
    ), characters


def _words(
    page: pdfium.PdfPage, text_page: pdfium.PdfTextPage, drawing: Drawing
) -> tuple[list[Span], list[Piece]]:
    """The words that are read, and the pieces of text that are hidden."""
    text = Text(text_page, drawing)
    written = without_watermarks(list(text.pieces()), drawing)
    hidden = hidden_among(written, page, drawing)
    seen = [piece for piece in written if piece.start not in hidden]
    for piece in seen:
        piece.ink.is_seen = True
    lost = [piece for piece in written if piece.start in hidden and any(map(str.isalnum, piece.span.text))]
    return words_of(list(unstruck(seen, text, drawing))), lost
