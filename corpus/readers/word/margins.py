"""Page headers and footers, which often hold the only mention of an office, its phone or the term."""

import re

from lxml import etree

from .styles import W, is_on, run_of, value_of

MARGIN_BREAK = "\U000f0003"
PAGE_FIELD = re.compile(r"\b(NUM|SECTION)?PAGES?\b")
PAGE_WORDS = re.compile(r"(?i:\b(?:page|p\.|página)\W{0,3})?\0+(?:\s*(?:of|de|/)\s*\0+)?(?i:\W{0,3}page\b)?")


def add_margins(
    document: etree._Element, margins: dict[str, etree._Element], settings: etree._Element | None
) -> bool:
    """Put each one that a page shows into the body, once, and say whether any with words is switched off.

    They speak for the whole document, so they go first, where no section's heading claims them.
    """
    has_even = settings is not None and is_on(settings.find(f"{W}evenAndOddHeaders"))
    unused = dict(margins)
    blocks: dict[str, etree._Element] = {}
    for reference in [*document.iter(f"{W}headerReference"), *document.iter(f"{W}footerReference")]:
        has_first = is_on(reference.getparent().find(f"{W}titlePg"))
        key = next((value for name, value in reference.items() if name.endswith("}id")), "")
        if {"first": has_first, "even": has_even}.get(reference.get(f"{W}type"), True) and key in unused:
            margin = unused.pop(key)
            _tidy(margin)
            blocks |= {_words(block): block for block in margin if any(map(str.isalnum, _words(block)))}
    end = etree.Element(f"{W}p")
    end.append(run_of(MARGIN_BREAK))
    document.find(f"{W}body")[:0] = [*blocks.values(), end]
    return any(_words(margin) not in ("", *blocks) for margin in unused.values())


def _words(block: etree._Element) -> str:
    return "".join(text.text or "" for text in block.iter(f"{W}t")).strip()


def _tidy(margin: etree._Element) -> None:
    for gallery in margin.findall(f".//{W}docPartGallery"):
        if value_of(gallery) == "Watermarks":
            next(gallery.iterancestors(f"{W}sdt")).clear()
    for paragraph in list(margin.iter(f"{W}p")):
        _drop_page_number(paragraph)
    # Their links and pictures are listed with the margin, where the body cannot find them.
    etree.strip_elements(margin, f"{W}drawing", f"{W}pict", f"{W}object", "{*}AlternateContent", f"{W}pStyle")
    etree.strip_tags(margin, f"{W}hyperlink")


def _drop_page_number(paragraph: etree._Element) -> None:
    text, in_number = "", False
    for element in paragraph.iter():
        if element.tag == f"{W}instrText" and PAGE_FIELD.search(element.text or ""):
            text, in_number = f"{text}\0", True
        elif PAGE_FIELD.search(element.get(f"{W}instr", "")):
            text += "\0"
            for number in element.iter(f"{W}t"):
                number.text = ""
        elif element.get(f"{W}fldCharType") == "end":
            in_number = False
        elif element.tag in (f"{W}t", f"{W}tab", f"{W}br") and not in_number:
            text += element.text or " "
    if "\0" in text:
        paragraph[:] = [run_of(PAGE_WORDS.sub(" ", text).strip(" |-–·•"))]
