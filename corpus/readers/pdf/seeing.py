"""Leaves out the text that a reader of the page does not take in: hidden, struck out, or a watermark."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from statistics import median

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw

from .drawing import THIN, Drawing, Shape, is_slanted
from .pieces import Piece, Text
from .spans import ByHeight, Span

LONGEST_SIDE_PIXELS = 1500
FAINTEST = 10  # of 255 shades
SMALLEST_POINTS = 2
MOST_LAYERS = 8
WATERMARK_POINTS = 30


def hidden_among(pieces: list[Piece], page: pdfium.PdfPage, drawing: Drawing) -> set[int]:
    """Where the pieces start that are hidden, by their colour, a clip, a layer or whatever lies on them.

    The page is painted, and text that leaves no trace is hidden. Where other text may lie on the same spot,
    the page is painted again without it, and it is hidden if that changes nothing.
    """
    if not pieces:
        return set()
    scale = min(1, LONGEST_SIDE_PIXELS / max(drawing.width, drawing.height))
    painted = _paint(page, scale)
    hidden = {
        piece.start
        for piece in pieces
        if any(map(str.isalnum, piece.span.text))
        and (piece.span.height < SMALLEST_POINTS or _is_blank(_patch(painted, piece.span, scale)))
    }
    for suspects in list(_suspects(pieces, drawing).values())[:MOST_LAYERS]:
        for piece in suspects:
            raw.FPDFPageObj_SetIsActive(piece.ink.handle, False)
        change = np.abs(painted - _paint(page, scale))
        for piece in suspects:
            raw.FPDFPageObj_SetIsActive(piece.ink.handle, True)
            if _patch(change, piece.span, scale, margin=0).max(initial=0) < FAINTEST:
                hidden.add(piece.start)
    return hidden


def _paint(page: pdfium.PdfPage, scale: float) -> np.ndarray:
    bitmap = page.render(scale=scale, draw_annots=False, may_draw_forms=False, rev_byteorder=True)
    pixels = bitmap.to_numpy()[..., :3].astype(np.int16)
    bitmap.close()
    return pixels


def _patch(pixels: np.ndarray, span: Span, scale: float, margin: float = 0.2) -> np.ndarray:
    top, bottom = (span.top + margin * span.height) * scale, (span.bottom - margin * span.height) * scale
    left, right = span.left * scale, span.right * scale
    return pixels[max(int(top), 0) : max(int(bottom + 1), 0), max(int(left), 0) : max(int(right + 1), 0)]


def _is_blank(patch: np.ndarray) -> bool:
    return not patch.size or np.abs(patch - patch[0, 0]).max() < FAINTEST


def _suspects(pieces: list[Piece], drawing: Drawing) -> dict[str, list[Piece]]:
    """By the reason, so that text which is hidden for one is not mistaken for text on top of it."""
    scans = [
        p.area for p in drawing.pictures if p.area.width * p.area.height > drawing.width * drawing.height / 4
    ]
    covers = ByHeight((s.area, s) for s in [*drawing.panels, *drawing.pictures] if s.is_filled)
    pictures = ByHeight((picture.area, picture.area) for picture in drawing.pictures)
    suspects = defaultdict(list)
    for piece in pieces:
        ink, span = piece.ink, piece.span
        over = [s for s in covers.at(span.middle) if s.area.holds(span)]
        # A scanner lays the text that it recognised on the picture, unpainted, or under it.
        if any(s.order > ink.order and s.area in scans for s in over):
            continue
        if not ink.opacity and any(area.holds(span) for area in pictures.at(span.middle)):
            continue
        if ink.lightness > 0.96 or ink.opacity < 0.05:
            suspects["faint"].append(piece)
        elif any(shape.order > ink.order for shape in over):
            suspects["covered"].append(piece)
        elif ink.layer or (over and not ink.lightness):  # black on a panel, which may be black
            suspects[ink.layer].append(piece)
    return suspects


def without_watermarks(pieces: list[Piece], drawing: Drawing) -> list[Piece]:
    if not pieces:
        return []
    usual = median(piece.span.size for piece in pieces for _ in piece.span.text)
    small = ByHeight((piece.span, piece.span) for piece in pieces if piece.span.size < 2 * usual)

    def is_watermark(piece: Piece) -> bool:
        ink, span = piece.ink, piece.span
        is_pale = 0 < ink.opacity < 0.8 or (ink.is_gray and 0.6 < ink.lightness < 0.96)
        if is_slanted(ink.angle):
            return is_pale or span.size >= min(2 * usual, WATERMARK_POINTS)
        if span.size < max(2 * usual, WATERMARK_POINTS):
            return False
        core = replace(span, top=span.top + span.height / 4, bottom=span.bottom - span.height / 4)
        beneath = (other for height in (core.top, core.middle, core.bottom) for other in small.at(height))
        is_central = 1 / 3 < span.middle / drawing.height < 2 / 3
        return (is_pale and is_central) or any(map(core.holds, beneath))

    marks = {piece.ink.order for piece in pieces if piece.ink.is_watermark or is_watermark(piece)}
    return [piece for piece in pieces if piece.ink.order not in marks]


def unstruck(pieces: list[Piece], text: Text, drawing: Drawing) -> Iterator[Piece]:
    level = [line for line in drawing.lines if line.order and line.area.height <= THIN < line.area.width]
    lines = ByHeight((replace(s.area, top=s.area.top - 20, bottom=s.area.bottom + 20), s) for s in level)
    crossing = [[line for line in lines.at(piece.baseline) if _crosses(line.area, piece)] for piece in pieces]
    crossed: dict[int, list[Piece]] = defaultdict(list)
    for piece, own in zip(pieces, crossing, strict=True):
        for line in own:
            crossed[id(line)].append(piece)
    strikes = {id(line) for line in level if id(line) in crossed and _strikes(line, crossed[id(line)])}
    for piece, own in zip(pieces, crossing, strict=True):
        if not (areas := [line.area for line in own if id(line) in strikes]):
            yield piece
            continue
        for letter in text.letters(piece):
            centre = (letter.span.left + letter.span.right) / 2
            if not any(area.left <= centre <= area.right for area in areas):
                yield letter


def _crosses(line: Span, piece: Piece) -> bool:
    lift = (piece.baseline - line.middle) / (piece.span.size or 1)
    return (
        not piece.turn
        and 0.12 < lift < 0.55
        and line.left < piece.span.right
        and piece.span.left < line.right
    )


def _strikes(line: Shape, pieces: list[Piece]) -> bool:
    """It lies on the words, or ends where they do. Another is a rule that passes behind them."""
    if all(piece.ink.order < line.order for piece in pieces):
        return True
    reach = pieces[0].span.size
    left, right = min(piece.span.left for piece in pieces), max(piece.span.right for piece in pieces)
    return left - reach < line.area.left and line.area.right < right + reach
