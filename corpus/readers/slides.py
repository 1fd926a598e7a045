"""PowerPoint files: what the audience sees, without speaker notes or hidden slides."""

import io
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import Any

from pptx import Presentation
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.oxml.ns import qn
from pptx.shapes.group import GroupShape

from corpus.headers import looks_like_header
from corpus.markup import plain, raised
from corpus.page import Page, UnreadableError

from .arranging import Box, arranged
from .layout import literal, markdown_table, numeral
from .office import has_unseen_parts, opened, xml_of

MAX_XML_BYTES = 50 * 1024 * 1024
MAX_SLIDES = 1000
MAX_SHAPES_A_SLIDE = 2000
FURNITURE = (PP_PLACEHOLDER.SLIDE_NUMBER, PP_PLACEHOLDER.DATE)
BULLETED = (PP_PLACEHOLDER.BODY, PP_PLACEHOLDER.OBJECT)
FIRST_ITEM = {"alphaLc": "a", "alphaUc": "A", "romanLc": "i", "romanUc": "I"}


def read(content: bytes, name: str) -> Page:
    with opened(content, "PowerPoint", MAX_XML_BYTES) as parts:
        deck = _Deck(Presentation(io.BytesIO(content)))
        slides = list(filter(None, deck.slides()))
        page = Page("\n\n".join(slides), name=name, is_whole=not (deck.conceals or has_unseen_parts(parts)))
    opening = re.match(r"## (.+)", page.markdown)
    return replace(page, title=plain(opening[1]) if opening else page.fallback_title)


class _Deck:
    def __init__(self, presentation: Any) -> None:
        if len(presentation.slides) > MAX_SLIDES:
            raise UnreadableError(f"It has more than {MAX_SLIDES:,} slides.")
        self.presentation, self.conceals = presentation, False
        self.footers: set[str] = set()

    def slides(self) -> Iterator[str]:
        for number, slide in enumerate(self.presentation.slides, 1):
            notes = slide.notes_slide.element.iter(qn("a:r")) if slide.has_notes_slide else ()
            is_hidden = slide.element.get("show") in ("0", "false")
            self.conceals |= is_hidden or any(run.text.strip() for run in notes)
            if is_hidden:
                continue
            if sum(1 for _ in slide.element.iter(qn("p:cNvPr"))) > MAX_SHAPES_A_SLIDE:
                raise UnreadableError(f"Slide {number} has more than {MAX_SHAPES_A_SLIDE:,} shapes.")
            title = slide.shapes.title
            boxes = self._boxes([shape for shape in slide.shapes if shape != title], on_slide=True)
            heading = " ".join(arranged(self._boxes([title] if title else [], on_slide=True)).split())
            # Without a heading, a slide's words would stand under the title of the slide before.
            if heading or boxes:
                yield f"## {heading or f'Slide {number}'}\n\n{arranged(boxes)}".strip()

    def _boxes(self, shapes: list[Any], *, on_slide: bool) -> list[Box]:
        boxes = []
        for shape in shapes:
            left, top = shape.left or 0, shape.top or 0
            box = Box(self._text(shape), left, top, left + (shape.width or 1), top + (shape.height or 1))
            is_beside = box.right <= 0 or box.bottom <= 0 or left >= self.presentation.slide_width
            is_off = on_slide and (is_beside or top >= self.presentation.slide_height)
            if is_off or shape.element.xpath("*/p:cNvPr[@hidden='1' or @hidden='true']"):
                self.conceals = True
            elif box.text:
                boxes.append(box)
        return boxes

    def _text(self, shape: Any) -> str:
        if isinstance(shape, GroupShape):
            return arranged(self._boxes(list(shape.shapes), on_slide=False))
        if getattr(shape, "has_table", False):
            return _table(shape.table)
        if not shape.has_text_frame:
            return _diagram(shape)
        kind = shape.placeholder_format.type if shape.is_placeholder else None
        text = "\n".join(_lines(shape.element, is_bulleted=kind in BULLETED))
        if kind == PP_PLACEHOLDER.FOOTER and text not in self.footers:
            self.footers.add(text)
            return text
        return "" if kind in (*FURNITURE, PP_PLACEHOLDER.FOOTER) else text


def _lines(element: Any, *, is_bulleted: bool = False) -> Iterator[str]:
    counts: dict[int, int] = {}
    paragraphs = list(element.iter(qn("a:p")))
    for paragraph in paragraphs:
        settings = paragraph.find(qn("a:pPr"))
        depth = 0 if settings is None else int(settings.get("lvl", 0))
        marks = {} if settings is None else {mark.tag.rpartition("}")[2]: mark for mark in settings}
        if not any((text.text or "").strip() for text in paragraph.iter(qn("a:t"))):
            continue
        counts = {level: n for level, n in counts.items() if level < depth + ("buAutoNum" in marks)}
        if (numbered := marks.get("buAutoNum")) is not None:
            counts[depth] = counts.get(depth, int(numbered.get("startAt", 1)) - 1) + 1
            marker = _number(counts[depth], numbered.get("type", ""))
        else:
            is_item = "buChar" in marks or (is_bulleted and "buNone" not in marks and len(paragraphs) > 1)
            marker = "- " * is_item
        if words := _words(paragraph):
            yield f"{'   ' * min(depth, 8) * bool(marker)}{marker}{words}"


def _number(count: int, scheme: str) -> str:
    number = numeral(count, FIRST_ITEM.get(scheme[:7], "1"))
    return f"({number}) " if "ParenBoth" in scheme else f"{number}) " if "ParenR" in scheme else f"{number}. "


def _words(paragraph: Any) -> str:
    def style(run: Any) -> str:
        settings = {} if (found := run.find(qn("a:rPr"))) is None else found.attrib
        if settings.get("strike", "noStrike") != "noStrike" or run.get("type") == "slidenum":
            return "dropped"
        return "raised" if float(settings.get("baseline", "0").rstrip("%")) > 0 else ""

    words = ""
    for kind, runs in groupby(paragraph.iterchildren(qn("a:r"), qn("a:fld"), qn("a:br")), style):
        text = "".join(run.findtext(qn("a:t"), " ") for run in runs)
        words += raised(text) if kind == "raised" else "" if kind else text
    return literal(" ".join(words.split()))


def _table(table: Any) -> str:
    rows: list[list[str]] = []
    for row in table.rows:
        cells: list[str] = []
        for n, cell in enumerate(row.cells):
            if cell._tc.vMerge and rows:
                cells.append(rows[-1][n])
            else:
                cells.append(
                    cells[-1] * (n > 1) if cell._tc.hMerge and cells else "; ".join(_lines(cell._tc))
                )
        rows.append(cells)
    return markdown_table(rows, has_header=bool(rows) and looks_like_header(rows[0]))


def _diagram(shape: Any) -> str:
    """SmartArt keeps its words in a part of their own."""
    for parts in shape.element.iter("{*}relIds"):
        data = xml_of(shape.part.related_part(parts.get(qn("r:dm"))).blob)
        return "\n".join(f"- {line}" for line in _lines(data))
    return ""
