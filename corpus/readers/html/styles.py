"""The few CSS properties that change what a page says: hiding, striking out, raising and numbering."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import cssselect
import tinycss2
from lxml import etree

Style = dict[str, str]

MAX_SHEET_CHARS = 1_000_000
MAX_RULES = 300
MATTERS = re.compile(
    r"display|visibility|text-decoration|vertical-align|list-style|font-size|opacity|left|height"
)
RULE_PROPERTIES = ("display", "visibility", "text-decoration", "vertical-align", "list-style")
CHANGES_TEXT = re.compile(
    r"display\s*:\s*none|:\s*hidden|line-through|super|alpha|roman|latin", re.IGNORECASE
)
LONGHANDS = {"text-decoration-line": "text-decoration", "list-style-type": "list-style"}
NAME = re.compile(r"[.#]([A-Za-z_][\w-]*)")
# Linked style sheets are not fetched, but the common frameworks agree on these classes.
WELL_KNOWN = """
.hidden, .hide, .d-none, .is-hidden, .u-hidden, .w3-hide, .uk-hidden, .display-none { display: none }
.invisible { visibility: hidden }
.line-through, .strike, .strikethrough, .strike-through, .text-decoration-line-through, .text-strike
{ text-decoration: line-through }
.align-super, .superscript { vertical-align: super }
"""
SHOWN_ON_SOME_SCREENS = re.compile(
    r"(?:^|\s)(?:d-\w\w\w?-|\w+:|display-\w+-)(?:block|inline|flex|grid|table)"
)
ON_A_CONDITION = {"display": "block", "visibility": "visible"}

_ATTRIBUTES = {name: etree.XPath(f"descendant::*/@{name}") for name in ("class", "id", "style")}


class Rule(NamedTuple):
    selector: str
    needs: frozenset[str]
    """The classes and ids without which it cannot match."""
    weight: tuple[bool, tuple[int, int, int]]
    style: Style


def styles_of(root: etree._Element) -> dict[etree._Element, Style]:
    """What the page's own style sheets and `style` attributes give each element."""
    sheets = [s.text or "" for s in root.iter("style") if _media(s.get("media", "")) == "always"]
    sheet = "\n".join(sheets)[:MAX_SHEET_CHARS]
    rules = [*_rules(WELL_KNOWN), *(_rules(sheet) if CHANGES_TEXT.search(sheet) else ())]
    names = set(" ".join([*_ATTRIBUTES["class"](root), *_ATTRIBUTES["id"](root)]).split())
    found: list[tuple[tuple, etree._Element, Style]] = [
        (rule.weight, element, rule.style)
        for rule in [rule for rule in rules if rule.needs <= names][:MAX_RULES]
        for element in _matcher(rule.selector)(root)
    ]
    for text in _ATTRIBUTES["style"](root):
        found += [
            ((strong, (99, 0, 0)), text.getparent(), style) for strong, style in inline_style(str(text))
        ]
    styles: dict[etree._Element, Style] = defaultdict(dict)
    for weight, element, style in sorted(found, key=lambda entry: entry[0]):
        is_responsive = weight[1][0] < 99 and SHOWN_ON_SOME_SCREENS.search(element.get("class", ""))
        styles[element] |= style | ON_A_CONDITION if is_responsive else style
    return styles


@lru_cache(maxsize=4096)
def inline_style(text: str) -> list[tuple[bool, Style]]:
    return _declared(text) if MATTERS.search(text.lower()) else []


def is_undisplayed(style: Style) -> bool:
    return style.get("display") == "none" or style.get("visibility") in ("hidden", "collapse")


def is_struck(style: Style) -> bool:
    return "line-through" in style.get("text-decoration", "")


def _declared(block: Any) -> list[tuple[bool, Style]]:
    """The ordinary declarations, and those marked as important."""
    styles: dict[bool, Style] = defaultdict(dict)
    for item in tinycss2.parse_blocks_contents(block, skip_comments=True, skip_whitespace=True):
        if item.type == "declaration":
            name = LONGHANDS.get(item.lower_name, item.lower_name)
            styles[item.important][name] = tinycss2.serialize(item.value).strip().lower()
    return list(styles.items())


@lru_cache(maxsize=8)  # a site's pages carry the same sheet
def _rules(sheet: str) -> list[Rule]:
    return list(_within(tinycss2.parse_stylesheet(sheet, skip_comments=True), "always"))


def _within(nodes: Iterable[Any], applies: str, depth: int = 0) -> Iterator[Rule]:
    for node in nodes:
        if (
            node.type == "at-rule"
            and node.lower_at_keyword in ("media", "layer", "supports")
            and node.content
        ):
            inner = _media(tinycss2.serialize(node.prelude)) if node.lower_at_keyword == "media" else "always"
            if inner != "never" and depth < 5:
                nested = tinycss2.parse_rule_list(node.content, skip_comments=True)
                yield from _within(nested, applies if inner == "always" else inner, depth + 1)
        elif node.type == "qualified-rule":
            for strong, declared in _declared(node.content):
                if style := {name: declared[name] for name in RULE_PROPERTIES if name in declared}:
                    yield from _selected(tinycss2.serialize(node.prelude), strong, style, applies)


def _selected(selectors: str, strong: bool, style: Style, applies: str) -> Iterator[Rule]:
    """What some screen shows, or a click or the pointer brings out, counts as shown."""
    shows = bool(style.keys() & ON_A_CONDITION.keys()) and not is_undisplayed(style)
    for selector in re.split(r",(?![^(\[]{0,200}[)\]])", selectors):
        at_rest = re.sub(r":(hover|focus-within|focus|checked|target)\b", "", selector).strip()
        needs = frozenset(NAME.findall(re.sub(r"\(.*\)|\[.*\]", "", at_rest)))
        if applies != "always" or at_rest != selector.strip():
            if shows:
                yield Rule(at_rest, needs, (strong, (98, 0, 0)), ON_A_CONDITION)
        elif "::" not in selector:
            ids, classes = selector.count("#"), len(re.findall(r"[.\[:]", selector))
            tags = len(re.findall(r"(?:^|[\s>+~])[a-zA-Z]", selector))
            yield Rule(at_rest, needs, (strong, (min(ids, 9), classes, tags)), style)


def _media(query: str) -> str:
    kinds = {kind.strip().removeprefix("only ") for kind in query.lower().split(",")}
    return "always" if kinds & {"", "all", "screen"} else "never" if kinds == {"print"} else "sometimes"


@lru_cache(maxsize=4096)
def _matcher(selector: str) -> etree.XPath:
    try:
        return etree.XPath(cssselect.HTMLTranslator().css_to_xpath(selector))
    except (
        cssselect.SelectorError,
        etree.XPathError,
        RecursionError,
    ):  # as a browser skips what it cannot read
        return etree.XPath("self::nothing")
