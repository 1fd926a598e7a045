"""A page's text as pieces of words, each in one ink, and the words that a reader makes of them."""

import ctypes
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from corpus.markup import raised

from .drawing import Drawing, Ink
from .spans import Span

LINE_END_HYPHEN = "\x02"
MARK_CHARS = 5

# Returns a plain number, which is much quicker to compare than a pointer.
_object_at = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int)(
    ctypes.cast(raw.FPDFText_GetTextObject, ctypes.c_void_p).value or 0
)


@dataclass(slots=True)
class Piece:
    span: Span
    ink: Ink
    start: int
    baseline: float
    turn: int
    """Quarter turns from upright."""


class Text:
    def __init__(self, text: pdfium.PdfTextPage, drawing: Drawing) -> None:
        self.handle, self.drawing = text.raw, drawing
        codes = (raw.FPDFText_GetUnicode(self.handle, index) for index in range(text.count_chars()))
        self.characters = "".join(chr(code) if 0 < code < 0x110000 else " " for code in codes)
        self._box, self._matrix, self._font = (
            raw.FS_RECTF(),
            raw.FS_MATRIX(),
            ctypes.create_string_buffer(128),
        )

    def pieces(self) -> Iterator[Piece]:
        address, letters = ctypes.cast(self.handle, ctypes.c_void_p), self.characters
        owners = (None if letter.isspace() else _object_at(address, n) for n, letter in enumerate(letters))
        start = 0
        for owner, run in groupby(owners):
            end = start + sum(1 for _ in run)
            if ink := self.drawing.inks.get(owner):
                yield self.piece(start, end, ink)
            start = end

    def piece(self, start: int, end: int, ink: Ink) -> Piece:
        handle, box, matrix, x, y = self.handle, self._box, self._matrix, ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetLooseCharBox(handle, start, box)
        left, bottom, right, top = box.left, box.bottom, box.right, box.top
        raw.FPDFText_GetLooseCharBox(handle, end - 1, box)
        span = self.drawing.area(
            min(left, box.left), min(bottom, box.bottom), max(right, box.right), max(top, box.top)
        )
        raw.FPDFText_GetMatrix(handle, start, matrix)
        raw.FPDFText_GetFontInfo(handle, start, self._font, len(self._font), None)
        raw.FPDFText_GetCharOrigin(handle, start, x, y)
        span.size = round(abs(raw.FPDFText_GetFontSize(handle, start)) * math.hypot(matrix.c, matrix.d), 1)
        span.text, span.bold, span.is_added = (
            self.characters[start:end],
            b"bold" in self._font.value.lower(),
            ink.is_added,
        )
        baseline = self.drawing.area(x.value, y.value, x.value, y.value).top
        return Piece(span, ink, start, baseline, round((ink.angle - self.drawing.rotation) / 90) % 4)

    def letters(self, piece: Piece) -> list[Piece]:
        return [
            self.piece(n, n + 1, piece.ink) for n in range(piece.start, piece.start + len(piece.span.text))
        ]


def words_of(pieces: list[Piece]) -> list[Span]:
    """A raised mark is set apart from the figure before it, and a line of turned text is one word."""
    words: list[Span] = []
    for base, own in _with_marks(_joined(pieces)):
        if base is None:
            words.append(own.span)
        elif base.start < own.start:
            words[-1].take_in(own.span, raised(own.span.text).rstrip())
        else:  # it opens its note
            mark = raised(own.span.text).strip()
            words.append(replace(base.span, text=mark, left=own.span.left, right=own.span.right))
    return _with_stops_attached(words)


def _joined(pieces: list[Piece]) -> list[Piece]:
    joined: list[Piece] = []
    end = -1
    for piece in pieces:
        last, span = joined[-1] if joined else None, piece.span
        touches = piece.start == end
        if last and piece.turn and piece.turn == last.turn and _runs_on(last.span, span, piece.turn):
            last.span.take_in(span, " " * (not touches) + span.text)
            last.span.top, last.span.bottom = min(last.span.top, span.top), max(last.span.bottom, span.bottom)
        elif last and touches and _is_level(last, piece) and not last.span.text.endswith(LINE_END_HYPHEN):
            last.span.take_in(span, span.text)
        else:
            joined.append(piece)
        end = piece.start + len(span.text)
    return joined


def _is_level(last: Piece, piece: Piece) -> bool:
    size = max(last.span.size, piece.span.size)
    is_near = -size < piece.span.left - last.span.right < size
    return (
        is_near
        and piece.baseline - last.baseline < 0.3 * size
        and not (_is_mark(piece, last) or _is_mark(last, piece))
        and last.baseline - piece.baseline < 0.4 * size
    )


def _runs_on(last: Span, span: Span, turn: int) -> bool:
    if turn == 2:
        return abs(last.middle - span.middle) < span.size / 2 and abs(last.left - span.right) < span.size
    gap = max(last.top - span.bottom, span.top - last.bottom)
    return abs(last.left - span.left) < span.size / 2 and gap < span.size


def _is_mark(piece: Piece, base: Piece) -> bool:
    size, gap = base.span.size, max(piece.span.left - base.span.right, base.span.left - piece.span.right)
    if piece.turn or base.turn or len(piece.span.text) > MARK_CHARS or not -size / 2 < gap < size * 0.6:
        return False
    lift = (base.baseline - piece.baseline) / (size or 1)
    return 0.12 < lift < 0.75 if piece.span.size < 0.9 * size else 0.25 < lift < 0.6 and gap < size / 5


def _with_marks(pieces: list[Piece]) -> Iterator[tuple[Piece | None, Piece]]:
    """Each piece, with the word that it is a mark on if it is one."""
    for n, piece in enumerate(pieces):
        before, after = pieces[max(n - 1, 0)], pieces[min(n + 1, len(pieces) - 1)]
        if _is_mark(piece, before) and piece.span.left > before.span.left:
            yield before, piece
        else:
            yield after if piece.span.size < after.span.size and _is_mark(piece, after) else None, piece


def _with_stops_attached(words: list[Span]) -> list[Span]:
    attached: list[Span] = []
    for word in words:
        if (
            attached
            and word.text in (".", ",", ";", ")", ").")
            and abs(word.left - attached[-1].right) < word.size / 5
        ):
            attached[-1].take_in(word, word.text)
        else:
            attached.append(word)
    return attached
