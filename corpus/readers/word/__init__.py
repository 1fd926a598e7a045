"""Word documents. Their XML is brought to what the page shows, and mammoth turns that into HTML."""

import io
import posixpath
import re
import zipfile
from dataclasses import replace

import mammoth
from lxml import etree

from corpus.markup import plain
from corpus.page import Page
from corpus.readers.html import page_of, parse
from corpus.readers.office import has_unseen_parts, opened, xml_of
from corpus.readers.text import with_source

from .margins import MARGIN_BREAK, add_margins
from .numbering import LABEL, Numbering
from .showing import reduce_to_shown
from .styles import Styles, W

MAX_XML_BYTES = 10 * 1024 * 1024
STRICT_NAMESPACE = b"http://purl.oclc.org/ooxml/wordprocessingml/main"
STYLES = "p[style-name='Title'] => h1:fresh"
# Many writers make a heading by hand, as a short paragraph in bold.
BOLD_LINE = re.compile(r"^\*\*([^*\n]{2,80}[^*\n.!,])\*\*$", re.MULTILINE)
TEXT_PARTS = ("header", "footer", "footnotes", "endnotes")


def read(content: bytes, name: str) -> Page:
    with opened(content, "Word", MAX_XML_BYTES) as parts:
        shown, is_whole = _as_shown(parts)
        html = mammoth.convert_to_html(
            shown,
            style_map=STYLES,
            include_embedded_style_map=False,
            convert_image=lambda image: [mammoth.html.element("img", {"alt": image.alt_text or ""})],
        ).value
    header, _, body = page_of(_tree(html), "", "body").markdown.rpartition(MARGIN_BREAK)
    page = with_source(Page(body.strip(), name=name, is_whole=is_whole))
    level = "####" if re.search("^#", page.markdown, re.MULTILINE) else "##"
    markdown = BOLD_LINE.sub(rf"{level} \1", page.markdown)
    # Only an opening heading is the title: "Heading 1" usually marks each section.
    opening = re.match(r"\s*#+ (.+)", markdown)
    cut = opening.end() if opening else 0
    blocks = (markdown[:cut].strip(), header.strip(), markdown[cut:].strip())
    title = plain(opening[1]) if opening else page.fallback_title
    return replace(page, markdown="\n\n".join(filter(None, blocks)), title=title)


def _as_shown(parts: zipfile.ZipFile) -> tuple[io.BytesIO, bool]:
    """The file with nothing hidden in it and its numbers written out, and whether nothing was hidden."""

    def tree(path: str) -> etree._Element:
        return xml_of(parts.read(path).replace(STRICT_NAMESPACE, W.strip("{}").encode()))

    main = next(path for kind, path in _related(parts, "").values() if kind == "officeDocument")
    related = _related(parts, main)
    by_kind = {
        kind: tree(path) for kind, path in related.values() if kind in ("styles", "numbering", "settings")
    }
    trees = {main: tree(main)} | {path: tree(path) for kind, path in related.values() if kind in TEXT_PARTS}
    if trees[main].tag != f"{W}document":
        raise ValueError("not a Word document")
    styles = Styles(by_kind.get("styles"))
    concealed = reduce_to_shown(list(trees.values()), styles, Numbering(by_kind.get("numbering"), styles))
    margins = {key: trees[path] for key, (kind, path) in related.items() if kind in ("header", "footer")}
    concealed |= add_margins(trees[main], margins, by_kind.get("settings"))
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as copy:
        for path in dict.fromkeys(parts.namelist()):
            if path.endswith((".xml", ".rels")):
                copy.writestr(path, etree.tostring(trees[path]) if path in trees else parts.read(path))
    return file, not (concealed or has_unseen_parts(parts))


def _related(parts: zipfile.ZipFile, path: str) -> dict[str, tuple[str, str]]:
    """The kind and the path of each part that this one refers to, by the id that it uses."""
    folder, name = posixpath.split(path)
    listing, names = posixpath.join(folder, "_rels", f"{name}.rels"), set(parts.namelist())
    return {
        link.get("Id"): (link.get("Type").rpartition("/")[2], target)
        for link in (xml_of(parts.read(listing)) if listing in names else ())
        if (target := posixpath.normpath(posixpath.join(folder, link.get("Target"))).lstrip("/")) in names
    }


def _tree(html: str) -> etree._Element:
    root = parse(html)
    for box in root.iter("input"):
        box.tag, box.text = "label", "☒" if "checked" in box.attrib else "☐"
    for back in root.xpath("//a[starts-with(@href, '#footnote-ref') or starts-with(@href, '#endnote-ref')]"):
        back.clear(keep_tail=True)
    for block in root.iter():
        if block.text and (label := LABEL.match(block.text)):
            block.set("data-label", label[1])
            block.text = f"{label[1]} " * (block.tag != "li") + block.text[label.end() :]
    return root
