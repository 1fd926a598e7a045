"""Turns HTML elements into Markdown. Each element becomes a string in which a newline ends a line."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from urllib.parse import quote, urljoin

from corpus.markup import raised
from corpus.readers.layout import literal

from .lists import markers_of
from .pruning import HEADINGS, Element
from .tables import render_table

PARAGRAPHS = {
    *("p", "blockquote", "section", "article", "aside", "header", "footer", "main", "address", "figure"),
    *("fieldset", "form", "details", "dl", "hr", "center", "dialog", "caption"),
}
LINES = {"div", "li", "figcaption", "legend", "tr", "td", "th", "nav", "dd"}
WORDS = {"label", "time", "img", "input", "small"}
# Stand-ins, so that tidying the spaces leaves them alone. The parser lets neither through.
INDENT, SEAM = "\x01", "\x02"
# What Angular, Vue and the like would fill in.
PLACEHOLDER = re.compile(r"\{\{[^{}]{1,200}\}\}")
LINK_ASIDE = re.compile(r"\(?(link )?opens? (in )?(a )?new (window|tab)\)?", re.IGNORECASE)

# Editors' tools split words across spans, so a seam is a space only where a new word plainly starts.
_SEAM_BETWEEN_WORDS = re.compile(
    r"\x02(?:(?<=[a-z\d.,:;!?)]\x02)\x02*+(?=[A-Z])|(?<=[a-z]\x02)\x02*+(?=[\d$(]))"
)
_GAP = re.compile(r"\n\n\n+")
_SPACE_BEFORE_STOP = re.compile(r" (?=[,.;](?:\s|$))")
_BREAK_BETWEEN_ITEMS = re.compile(r"(?<=[\w)])\n+(?=[A-Z\d$\[]|\S+@)")
_ONLY_WORDS = re.compile(r"[\w &'’/():$]*")
_MARKS = re.compile(r"^(?:#{1,6} |\x01*- )|\*\*", re.MULTILINE)


def to_markdown(elements: Iterable[Element], base: str) -> str:
    renderer = Renderer(base)
    return tidied("\n\n".join(map(renderer.render, elements))).replace(INDENT, "  ")


def tidied(text: str) -> str:
    if SEAM in text:
        text = _SEAM_BETWEEN_WORDS.sub(" ", text).replace(SEAM, "")
    lines = text.replace("****", "").split("\n")
    text = "\n".join(["" if line.strip(" ,•·") in ("", "|") else " ".join(line.split()) for line in lines])
    return _GAP.sub("\n\n", _SPACE_BEFORE_STOP.sub("", text)).strip()


def one_line(text: str, separator: str = " ") -> str:
    if _ONLY_WORDS.fullmatch(text):  # as most links and cells are
        return " ".join(text.split())
    text = _MARKS.sub("", tidied(text)).replace(INDENT, "").strip()
    return " ".join((_BREAK_BETWEEN_ITEMS.sub(separator, text) if "\n" in text else text).split())


class Renderer:
    def __init__(self, base: str) -> None:
        self.base = base
        self.heading_level = 1

    def render(self, element: Element) -> str:
        tag = element.tag
        if tag == "table":
            return f"\n\n{render_table(element, self.inside, self.cell)}\n\n"
        if tag in ("ul", "ol"):
            return self.bullets(element)
        if tag == "pre":
            return f"\n\n{literal(''.join(element.itertext()))}\n\n"
        text = self.inside(element)
        if tag in HEADINGS:
            self.heading_level = int(tag[1])
            return _heading(text, self.heading_level)
        if _opens_a_panel(element):
            return _heading(text, min(self.heading_level + 1, 6))
        if tag in PARAGRAPHS:
            return f"\n\n{text}\n\n"
        if tag in LINES:
            return f"\n{text.strip(' ')}\n" if text else ""
        return self.inline(element, text)

    def inside(self, element: Element) -> str:
        parts = [_text(element.text)]
        for child in element:
            text = self.render(child)
            # Neighbouring lines share one newline; it takes a paragraph or two <br> to leave a gap.
            if child.tag in LINES and text[:2] != "\n\n" and parts[-1][-1:] == "\n":
                text = text[1:]
            if text:
                parts.append(text)
            if (tail := _text(child.tail)) and (tail != " " or parts[-1][-1:] != "\n"):
                parts.append(tail)
        return "".join(parts)

    def cell(self, element: Element) -> str:
        return one_line(self.inside(element), "; ")

    def inline(self, element: Element, text: str) -> str:
        match element.tag:
            case "br":
                return "\n"
            case "a":
                return self.link(element, text)
            case "strong" | "b":
                return _bold(text)
            case "dt":
                return f"\n\n{_bold(one_line(text))}\n"
            case "sup":
                return raised(tidied(text) + " " * text.endswith(" "))
            case "button":
                return f" {text} " if any(map(str.isdigit, text)) or len(text.split()) > 3 else " "
            case tag if tag in WORDS or _is_a_field(element):
                return f" {text} "
        return f"{SEAM}{text}{SEAM}" if text.strip() else text

    def link(self, element: Element, text: str) -> str:
        target = element.get("href", "").strip()
        label = one_line(LINK_ASIDE.sub("", text) if "open" in text.lower() else text)
        scheme, _, address = target.partition(":")
        if scheme.lower() in ("mailto", "tel"):
            address = literal("".join(address.split("?")[0].split()))
            shown = "@" in label or sum(map(str.isdigit, label)) >= 7 or not address
            return f" {label} " if shown else f" {label} ({address}) " if label else f" {address} "
        if target[:1] == "#" and _is_a_note_mark(element, label):
            return raised(label)
        if not label or target[:1] in ("", "#") or scheme.lower() in ("javascript", "data"):
            return f"{SEAM}{text}{SEAM}"
        target = _written_target(target, self.base)
        first, _, rest = tidied(text).partition("\n") if "\n" in text else ("", "", "")
        if rest or first.startswith("#"):  # a card: its first line carries the link
            marks = first[: len(first) - len(first.lstrip("# "))]
            return f"\n\n{marks}{_link(one_line(first), target)}\n{rest}\n\n"
        after = " " if text[-1] == " " or not element.tail or element.tail[0].isupper() else ""
        return f"{' ' if text[0] == ' ' else ''}{_link(label, target)}{after}"

    def bullets(self, element: Element) -> str:
        markers = markers_of(element)
        items = [_text(element.text).strip()]
        for child in element:
            text = tidied(self.inside(child) if child.tag == "li" else self.render(child))
            marker = next(markers) if child.tag == "li" else ""
            if re.search(r"^(#{1,6} |\| )", text, re.MULTILINE):  # an accordion or cards, built as a list
                items.append(f"\n{text}\n")
            elif text and marker:
                indent = INDENT if marker == "-" else INDENT * 2
                items.append(f"{marker} " + re.sub(r"\n+", f"\n{indent}", text))
            elif text:
                items.append(INDENT + re.sub(r"\n+", f"\n{INDENT}", text))
            items.append(_text(child.tail).strip())
        return "\n\n" + "\n".join(filter(None, items)) + "\n\n"


def _text(text: str | None) -> str:
    if not text:
        return ""
    if not (words := " ".join(text.split())) or (words[0] == "{" and PLACEHOLDER.fullmatch(words)):
        return " "
    return f"{' ' * text[0].isspace()}{literal(words)}{' ' * text[-1].isspace()}"


@lru_cache(maxsize=4096)
def _written_target(target: str, base: str) -> str:
    with suppress(ValueError):
        target = urljoin(base, target) if base else target
    return quote(target, safe="%/:?#@!$&'+,;=~", errors="ignore")


def _link(label: str, target: str) -> str:
    return f"[{label.replace('[', '(').replace(']', ')')}]({target})"


def _heading(text: str, level: int) -> str:
    return f"\n\n{'#' * level} {line}\n\n" if (line := one_line(text)) else "\n\n"


def _bold(text: str) -> str:
    words = text.replace("**", "").strip(f" {SEAM}")
    if "\n" in text or not any(map(str.isalnum, words)):
        return text
    before, after = text.lstrip(SEAM)[0] == " ", text.rstrip(SEAM)[-1] in " :."
    return f"{' ' * before}**{words}**{' ' * after}"


def _is_a_note_mark(link: Element, label: str) -> bool:
    """A number that links to a place on the page, and touches the word before it."""
    above = link.getprevious()
    before = (link.getparent().text if above is None else above.tail) or " "
    return label.isascii() and label.isdecimal() and len(label) < 3 and not before[-1].isspace()


def _opens_a_panel(element: Element) -> bool:
    if element.tag not in ("button", "a"):
        return element.tag == "summary" or "courseblocktitle" in element.get("class", "")
    toggle = element.get("data-toggle") or element.get("data-bs-toggle")
    return (
        toggle == "collapse" or "aria-controls" in element.attrib or "accordion" in element.get("class", "")
    )


def _is_a_field(element: Element) -> bool:
    """Whether a span touches another of a different class, as a room number touches a phone number."""
    following = element.getnext()
    if element.tag != "span" or element.tail or following is None:
        return False
    ours, theirs = element.get("class", "").split()[:1], following.get("class", "").split()[:1]
    return bool(ours and theirs and ours != theirs)
