"""Word documents, by way of HTML."""

import re
from dataclasses import replace

import mammoth

from corpus.page import Page

from .html import page_of, parse
from .office import opened
from .text import with_source

MAX_XML_BYTES = 10 * 1024 * 1024
STYLES = "p[style-name='Title'] => h1:fresh"
# Many writers make a heading by hand, as a short paragraph in bold.
BOLD_LINE = re.compile(r"^\*\*([^*\n]{2,80}[^*\n.!,])\*\*$", re.MULTILINE)


def read(content: bytes, name: str) -> Page:
    with opened(content, "Word", MAX_XML_BYTES) as file:
        html = mammoth.convert_to_html(
            file, style_map=STYLES, include_embedded_style_map=False, convert_image=lambda image: []
        ).value
    page = with_source(Page(page_of(parse(html), "", "body").markdown, name=name))
    level = "####" if re.search("^#", page.markdown, re.MULTILINE) else "##"
    markdown = BOLD_LINE.sub(rf"{level} \1", page.markdown)
    # Only an opening heading is the title: "Heading 1" usually marks each section.
    opening = re.match(r"\s*#+ (.+)", markdown)
    return replace(page, markdown=markdown, title=opening[1] if opening else page.fallback_title)
