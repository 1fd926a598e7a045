"""What a page draws, in order: runs of text with their ink, straight lines, panels and pictures."""

import ctypes
import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw
from pypdfium2 import PdfMatrix

from .spans import Span

MAX_DEPTH = 8
# More is a map or a chart.
MAX_PATHS, MAX_SEGMENTS = 10_000, 400
FIELD_OBJECTS = 8
THIN = 2.5
UNPAINTED = (raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP)
Corners = tuple[float, float, float, float]


@dataclass(slots=True)
class Ink:
    """How one run of text is drawn."""

    handle: Any
    order: int
    angle: float
    """In degrees against the clock, from the page as it is stored."""
    lightness: float
    is_gray: bool
    opacity: float
    layer: str
    is_watermark: bool
    is_added: bool
    is_seen: bool = False


class Shape(NamedTuple):
    area: Span
    order: int
    is_filled: bool = False


class _Within(NamedTuple):
    matrix: PdfMatrix
    depth: int = 0
    layer: str = ""
    is_watermark: bool = False


class Drawing:
    def __init__(self, page: pdfium.PdfPage) -> None:
        """Also turns the page so that its text is upright, as a reader would."""
        self.inks: dict[int | None, Ink] = {}
        self.paths = 0
        self._order = 0
        self._found: list[tuple[str, Corners, int, bool]] = []
        self._lengths: Counter[int] = Counter()
        self._walk(
            [raw.FPDFPage_GetObject(page, n) for n in range(raw.FPDFPage_CountObjects(page))],
            _Within(PdfMatrix()),
        )
        if self._lengths[page.get_rotation()] < self._lengths.total() / 5:
            page.set_rotation(self._lengths.most_common(1)[0][0])
        self.rotation, self._edges = page.get_rotation(), page.get_bbox()
        self.width, self.height = page.get_size()
        self.lines, self.panels, self.pictures = (
            [Shape(self.area(*corners), *rest) for kind, corners, *rest in self._found if kind == wanted]  # type: ignore[arg-type]
            for wanted in ("line", "panel", "picture")
        )

    def area(self, x0: float, y0: float, x1: float, y1: float) -> Span:
        """Where a rectangle of the stored page is seen."""
        page_left, page_bottom, page_right, page_top = self._edges
        left, right = min(x0, x1) - page_left, max(x0, x1) - page_left
        top, bottom = page_top - max(y0, y1), page_top - min(y0, y1)
        across, down = page_right - page_left, page_top - page_bottom
        for _ in range(self.rotation // 90):
            left, top, right, bottom, across, down = down - bottom, left, down - top, right, down, across
        return Span("", left, top, right, bottom)

    def _walk(self, handles: list[Any], outer: _Within) -> None:
        for handle in handles:
            self._order += 1
            kind = raw.FPDFPageObj_GetType(handle)
            self.paths += kind == raw.FPDF_PAGEOBJ_PATH
            if kind == raw.FPDF_PAGEOBJ_PATH and self.paths > MAX_PATHS:
                continue
            own = raw.FS_MATRIX()
            raw.FPDFPageObj_GetMatrix(handle, own)
            within = _marked(handle, outer)._replace(matrix=PdfMatrix.from_raw(own).multiply(outer.matrix))
            if kind == raw.FPDF_PAGEOBJ_TEXT:
                self._add_text(handle, within, is_added=outer.depth > 0 and len(handles) <= FIELD_OBJECTS)
            elif kind == raw.FPDF_PAGEOBJ_PATH and not within.is_watermark:
                self._add_path(handle, within.matrix)
            elif kind == raw.FPDF_PAGEOBJ_IMAGE:
                self._found.append(("picture", within.matrix.on_rect(0, 0, 1, 1), self._order, True))
            elif kind == raw.FPDF_PAGEOBJ_FORM and outer.depth < MAX_DEPTH:
                inner = [
                    raw.FPDFFormObj_GetObject(handle, n) for n in range(raw.FPDFFormObj_CountObjects(handle))
                ]
                self._walk(inner, within._replace(depth=outer.depth + 1))

    def _add_text(self, handle: Any, within: _Within, *, is_added: bool) -> None:
        mode = raw.FPDFTextObj_GetTextRenderMode(handle)
        is_outline = mode == raw.FPDF_TEXTRENDERMODE_STROKE
        red, green, blue, alpha = _numbers(
            raw.FPDFPageObj_GetStrokeColor if is_outline else raw.FPDFPageObj_GetFillColor,
            handle,
            ctypes.c_uint,
        )
        angle = math.degrees(math.atan2(within.matrix.b, within.matrix.a)) % 360
        lightness, opacity = (
            (0.3 * red + 0.59 * green + 0.11 * blue) / 255,
            (mode not in UNPAINTED) * alpha / 255,
        )
        is_gray = max(red, green, blue) - min(red, green, blue) < 60
        self.inks[ctypes.cast(handle, ctypes.c_void_p).value] = Ink(
            handle,
            self._order,
            angle,
            lightness,
            is_gray,
            opacity,
            within.layer,
            within.is_watermark,
            is_added,
        )
        if not is_slanted(angle):
            left, bottom, right, top = _numbers(raw.FPDFPageObj_GetBounds, handle, ctypes.c_float)
            self._lengths[round(angle / 90) % 4 * 90] += round(max(right - left, top - bottom))

    def _add_path(self, handle: Any, matrix: PdfMatrix) -> None:
        fill, stroke = _numbers(raw.FPDFPath_GetDrawMode, handle, ctypes.c_int, 2)
        if not (fill or stroke) or (count := raw.FPDFPath_CountSegments(handle)) > MAX_SEGMENTS:
            return
        figures: list[list[tuple[float, float]]] = [[]]
        for n in range(count):
            segment = raw.FPDFPath_GetPathSegment(handle, n)
            if raw.FPDFPathSegment_GetType(segment) == raw.FPDF_SEGMENT_MOVETO:
                figures.append([])
            figures[-1].append(
                matrix.on_point(*_numbers(raw.FPDFPathSegment_GetPoint, segment, ctypes.c_float, 2))
            )
            if raw.FPDFPathSegment_GetClose(segment):
                figures[-1].append(figures[-1][0])
        for points in figures:
            if len(points) > 1:
                self._add_figure(points, is_filled=bool(fill))

    def _add_figure(self, points: list[tuple[float, float]], *, is_filled: bool) -> None:
        corners = left, bottom, right, top = _around(points)
        if min(right - left, top - bottom) <= THIN:
            self._found.append(("line", corners, self._order, is_filled))
            return
        if len(points) > 3 and (is_filled or math.dist(points[0], points[-1]) < 1):
            self._found.append(("panel", corners, self._order, is_filled))
        for start, end in pairwise(points):
            if min(abs(start[0] - end[0]), abs(start[1] - end[1])) < 0.5 < math.dist(start, end):
                # The edge of a panel rules a table, but strikes nothing out: it has no place in the order.
                self._found.append(("line", _around([start, end]), 0, False))


def is_slanted(angle: float) -> bool:
    return 10 < angle % 90 < 80


def _around(points: Iterable[tuple[float, float]]) -> Corners:
    across, up = zip(*points, strict=True)
    return min(across), min(up), max(across), max(up)


def _numbers(getter: Any, handle: Any, kind: Any, count: int = 4) -> list[Any]:
    numbers = [kind() for _ in range(count)]
    getter(handle, *numbers)
    return [number.value for number in numbers]


def wide_text(getter: Any, *arguments: Any, says_length: bool = False) -> str:
    """The start of a string that the library writes into a buffer, or "" if it is too long for that."""
    buffer = (raw.FPDF_WCHAR * 200)()
    getter(*arguments, buffer, ctypes.sizeof(buffer), *[ctypes.c_ulong()] * says_length)
    return bytes(buffer).decode("utf-16-le", "ignore").rstrip("\0")


def _marked(handle: Any, within: _Within) -> _Within:
    for n in range(raw.FPDFPageObj_CountMarks(handle)):
        mark = raw.FPDFPageObj_GetMark(handle, n)
        name = wide_text(raw.FPDFPageObjMark_GetName, mark, says_length=True)
        if name in ("OC", "Artifact"):
            key = b"Name" if name == "OC" else b"Subtype"
            value = wide_text(raw.FPDFPageObjMark_GetParamStringValue, mark, key, says_length=True)
            layer = f"layer {value}" if name == "OC" else within.layer
            within = within._replace(layer=layer, is_watermark=within.is_watermark or value == "Watermark")
    return within
