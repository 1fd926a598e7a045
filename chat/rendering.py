"""An answer's Markdown as HTML that is safe to put in a page."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

import nh3
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from corpus.language.contacts import EMAIL, PHONE
from corpus.markup import CITATION

_CONTACT = re.compile(f"({EMAIL.pattern}|{PHONE.pattern})", re.IGNORECASE)
_cleaner = nh3.Cleaner(
    tags={"p", "br", "strong", "em", "s", "code", "pre", "blockquote", "ul", "ol", "li", "a"}
    | {"table", "thead", "tbody", "tr", "th", "td"},
    attributes={"a": {"href", "class", "data-source", "aria-label"}, "ol": {"start"}, "p": {"class"}},
    url_schemes={"http", "https", "mailto", "tel", "sms"},
    set_tag_attribute_values={"a": {"target": "_blank"}},
)


def _citation(state: StateInline, silent: bool) -> bool:
    mark = CITATION.match(state.src, state.pos, state.posMax)
    if not mark or silent:
        return False
    number, sources = int(mark[1]), state.env.get("sources", ())
    if 1 <= number <= len(sources):
        source = sources[number - 1]
        state.push("html_inline", "", 0).content = format_html(
            '<a class="citation" data-source="{0}" href="{1}" aria-label="Source {0}: {2}">[{0}]</a>',
            number,
            source.get("link") or source["url"] or "#",
            source["title"],
        )
    state.pos = mark.end()
    return True


_markdown = MarkdownIt("js-default", {"breaks": True}).disable(["reference", "lheading", "code"])
_markdown.inline.ruler.before("link", "citation", _citation)


def render(
    markdown: str,
    sources: Sequence[Mapping[str, Any]] = (),
    links: Collection[str] = (),
    *,
    contacts: bool = True,
) -> SafeString:
    """`[1]` links to the first source. A link to anything but a source or one of `links` is only its text.

    With `contacts`, a phone number or e-mail address links to just what it shows.
    """
    allowed = {_markdown.normalizeLink(url) for url in (*links, *(source["url"] for source in sources))}
    tokens = _markdown.parse(markdown, {"sources": sources})
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = "p"  # an answer must not rearrange the page's outline
        if token.type == "heading_open":
            token.attrSet("class", "heading")
        if token.children:
            permitted = _permitted(token.children, allowed)
            token.children = list(_with_contact_links(permitted) if contacts else permitted)
    return mark_safe(_cleaner.clean(_markdown.renderer.render(tokens, _markdown.options, {})))


def _permitted(inline: list[Token], allowed: set[str]) -> Iterator[Token]:
    refused = False
    for token in inline:
        if token.type == "link_open":
            refused = token.attrs["href"] not in allowed
        if token.type != "image" and not (refused and token.type in ("link_open", "link_close")):
            yield token


def _with_contact_links(inline: Iterator[Token]) -> Iterator[Token]:
    depth = 0
    for token in inline:
        depth += (token.type == "link_open") - (token.type == "link_close")
        if depth or token.type != "text":
            yield token
            continue
        for number, part in enumerate(_CONTACT.split(token.content)):
            if number % 2:
                yield Token(
                    "html_inline", "", 0, content=format_html('<a href="{}">{}</a>', _address(part), part)
                )
            else:
                yield Token("text", "", 0, content=part)


def _address(contact: str) -> str:
    if "@" in contact:
        return f"mailto:{contact}"
    number, *extension = re.split(r"(?i)e?xt?", contact)
    return "tel:" + ",".join(re.sub(r"[^\d+]", "", part) for part in (number, *extension))


def links_in(markdown: str) -> list[str]:
    """The address of every link that Markdown would make of this text."""
    if "](" not in markdown and "<" not in markdown:
        return []
    inline = (child for token in _markdown.parse(markdown) for child in token.children or ())
    return list(dict.fromkeys(str(token.attrs["href"]) for token in inline if token.type == "link_open"))


def without_citations(markdown: str) -> str:
    return re.sub(rf" ?{CITATION.pattern}", "", markdown)
