"""Brings the XML of a Word document to what its pages show."""

from functools import cache

from lxml import etree

from .numbering import Numbering, marked
from .styles import Styles, W, is_on, run_of, value_of

TRACKED = [f"{W}{name}" for name in ("ins", "del", "moveFrom", "moveTo")]
WRITING = [f"{W}{name}" for name in ("t", "sym", "drawing", "pict", "footnoteReference", "endnoteReference")]
SHAPES = ("{*}AlternateContent", f"{W}drawing", f"{W}pict")
TINY_HALF_POINTS = 4
NO_FILL = ("auto", "ffffff")


def reduce_to_shown(parts: list[etree._Element], styles: Styles, numbering: Numbering) -> bool:
    """Changes the parts in place, and says whether they held words that a reader cannot see."""
    backdrops = (part.xpath("*[local-name()='background'] | //*[@behindDoc='1']") for part in parts)
    page = _Page(styles, is_white=not any(backdrops))
    for part in parts:
        page.concealed |= next(part.iter(*TRACKED), None) is not None
        _simplify(part)
        for paragraph in list(part.iter(f"{W}p")):
            page.show(paragraph, numbering)
        page.lift_text_boxes(part)
    return page.concealed


def _simplify(part: etree._Element) -> None:
    for choices in list(part.iter("{*}AlternateContent")):
        # A text box is saved twice, for new programs and old, and the old copy may be only a picture.
        kept = next((copy for copy in choices if copy.find(f".//{W}txbxContent") is not None), None)
        if kept is not None:
            choices[:], choices.tag = list(kept), f"{W}smartTag"
    for prompt in part.findall(f".//{W}sdtPr/{W}showingPlcHdr"):  # "Click here to enter text"
        for text in prompt.getparent().getparent().iter(f"{W}t") if is_on(prompt) else ():
            text.text = ""
    for menu in list(part.iter(f"{W}ddList")):
        entries, chosen = menu.findall(f"{W}listEntry"), int(value_of(menu, f"{W}result") or 0)
        if chosen < len(entries):
            next(menu.iterancestors(f"{W}r")).addprevious(run_of(value_of(entries[chosen])))
    for field in part.iter(f"{W}fldSimple"):
        field.tag = f"{W}smartTag"  # mammoth reads what is inside one of these


class _Page:
    def __init__(self, styles: Styles, *, is_white: bool) -> None:
        self.styles, self.is_white, self.concealed = styles, is_white, False
        self.is_shaded = cache(self._is_shaded)

    def show(self, paragraph: etree._Element, numbering: Numbering) -> None:
        holders = self.styles.of_paragraph(paragraph)
        runs = [run for run in paragraph.iter(f"{W}r") if next(run.iterancestors(f"{W}p")) is paragraph]
        for run in runs:
            self._show_run(run, holders)
        mark = paragraph.find(f"{W}pPr")
        settings = self.styles.of_run(etree.Element("none") if mark is None else mark, holders)
        is_gone = "del" in settings or "moveFrom" in settings or is_on(settings.get("vanish"))
        has_words = any(text.text for text in paragraph.iter(f"{W}t"))
        if (has_words or not is_gone) and (label := numbering.next_label(holders)) and has_words:
            paragraph.insert(0, run_of(marked(label)))

    def _show_run(self, run: etree._Element, holders: list[etree._Element]) -> None:
        settings = self.styles.of_run(run, holders)
        is_unseen = is_on(settings.get("vanish")) or self._is_invisible(run, settings, holders)
        self.concealed |= is_unseen and any((text.text or "").strip() for text in run.iter(f"{W}t"))
        is_moved = run.getparent().tag == f"{W}moveFrom"
        if is_unseen or is_moved or is_on(settings.get("strike")) or is_on(settings.get("dstrike")):
            for writing in list(run.iterchildren(*WRITING, "{*}AlternateContent", f"{W}smartTag")):
                run.remove(writing)
        elif run.find(f"{W}t") is not None and _is_raised(run, settings):
            etree.strip_elements(run, f"{W}rPr")
            etree.SubElement(etree.SubElement(run, f"{W}rPr"), f"{W}vertAlign", {f"{W}val": "superscript"})

    def _is_invisible(
        self, run: etree._Element, settings: dict[str, etree._Element], holders: list[etree._Element]
    ) -> bool:
        """Too small to read, or in the colour of what is behind it."""
        if run.find(f"{W}t") is None:
            return False
        if (size := value_of(settings.get("sz"))).isdecimal() and int(size) <= TINY_HALF_POINTS:
            return True
        colour = value_of(settings.get("color")).lower()
        if value_of(settings.get("highlight")) == "black":
            return colour == "000000"
        if colour != "ffffff" or not self.is_white or "highlight" in settings:
            return False
        shading = [settings.get("shd"), *(holder.find(f"{W}pPr/{W}shd") for holder in holders)]
        around = run.iterancestors(f"{W}tbl", f"{W}txbxContent")
        return not any(map(_fills, shading)) and not any(map(self.is_shaded, around))

    def _is_shaded(self, box: etree._Element) -> bool:
        holders = [box, *self.styles.chain(value_of(box, f"{W}tblPr/{W}tblStyle"))]
        return box.tag != f"{W}tbl" or any(_fills(s) for holder in holders for s in holder.iter(f"{W}shd"))

    def lift_text_boxes(self, part: etree._Element) -> None:
        """Each box's paragraphs go after the paragraph that it is anchored to."""
        for box in reversed(list(part.iter(f"{W}txbxContent"))):
            shape = next(box.iterancestors(*SHAPES), box)
            is_off = shape.xpath(
                ".//*[@hidden='1' or @hidden='true' or contains(@style, 'visibility:hidden')]"
            )
            self.concealed |= bool(is_off)
            anchor = next(box.iterancestors(f"{W}p"), None)
            for block in reversed(list(box)):
                if is_off or anchor is None:
                    box.remove(block)
                else:
                    anchor.addnext(block)


def _is_raised(run: etree._Element, settings: dict[str, etree._Element]) -> bool:
    """As a superscript, or by hand with the font's position."""
    if value_of(settings.get("vertAlign")) == "superscript":
        return True
    lift = value_of(settings.get("position"))
    return lift.isdecimal() and int(lift) >= 4 and len(run.findtext(f"{W}t", "").strip()) in (1, 2)


def _fills(shading: etree._Element | None) -> bool:
    if shading is None:
        return False
    return shading.get(f"{W}fill", "auto").lower() not in NO_FILL or value_of(shading) not in (
        "clear",
        "nil",
        "",
    )
