"""A document's Markdown as HTML that is safe to put in a page."""

from dataclasses import dataclass

import nh3
from django.core.paginator import Page, Paginator
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

from .models import Chunk, Document

CHUNKS_A_PART = 150

_markdown = MarkdownIt("js-default", {"breaks": True}).disable(["image", "code", "lheading"])
_cleaner = nh3.Cleaner(
    attributes={"a": {"href"}, "ol": {"start"}},
    url_schemes={"http", "https", "mailto", "tel"},
    link_rel="nofollow noopener noreferrer",
)


@dataclass(frozen=True)
class Part:
    html: SafeString
    place: Page


def as_html(markdown: str) -> SafeString:
    tokens = _markdown.parse(markdown)
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):  # the page has its own <h1>
            token.tag = f"h{min(int(token.tag[1]) + 1, 6)}"
    return mark_safe(_cleaner.clean(_markdown.renderer.render(tokens, _markdown.options, {})))


def part_of(document: Document, number: str | None) -> Part:
    """A long document is shown in parts, so that no request has to render all of it."""
    chunks = Chunk.objects.filter(document=document.copy_of_id or document.pk).order_by("position")
    place = Paginator(chunks, CHUNKS_A_PART).get_page(number)
    pieces = (c.text[c.overlap :] if n and c.overlap else f"\n\n{c.text}" for n, c in enumerate(place))
    markdown = "".join(pieces).lstrip().removeprefix(f"# {document.title}\n")
    return Part(as_html(markdown), place)
