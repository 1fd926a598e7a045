"""Tells a page's content from its navigation, by the markup that sites have in common."""

import re
from functools import lru_cache
from typing import TypeAlias

from lxml import etree

from corpus.language.contacts import emails, phones

Element: TypeAlias = etree._Element

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
NEVER_TEXT = (
    *("script", "style", "noscript", "template", "svg", "canvas", "iframe", "object", "video", "audio"),
    *("select", "textarea", "datalist", "map", "title", "del", "s", "strike"),  # struck out: no longer true
)
NAVIGATION_ROLES = {"navigation", "search", "menubar", "toolbar"}
NAVIGATION_NAME = re.compile(
    r"(?:^|[\s_-])(?:(?:main|top|side|sub|left|site|global)?nav(?:bar|igation)?|breadcrumbs?|pagination|pager"
    r"|toc|skip(?:link|to\w+)?|share|sharing|social|(?:main|top|side|sub|left|mega)?menu)(?:$|[\s_-])"
)
CLUTTER_NAME = re.compile(
    r"(?:^|\s)(?:(?:cookies?|consent|gdpr)[\w-]*(?:banner|bar|box|notice|popup|consent)|onetrust[\w-]*"
    r"|material-(?:icons|symbols)[\w-]*|acalog-highlight-ignore|back-?to-?top|print-dialog|search-header)(?:$|\s)"
)
CONTACT_LINK = re.compile(r"tel:|mailto:[^?]")
MAIN_IDS = ("main", "main-content", "maincontent", "main_content", "content")
TAB_ATTRIBUTES = ("role", "data-toggle", "data-bs-toggle")
SENTENCE_WORDS = 12

# Several times quicker than testing each element. A union or a step up would take quadratic time in libxml2.
_TABS = [etree.XPath(f"descendant::*/@{name}[.='tab' or .='pill']") for name in TAB_ATTRIBUTES]
_IDS = etree.XPath("descendant::*/@id")
_MAIN_ROLES = etree.XPath("descendant::*/@role[.='main']")
_TEXTS = etree.XPath("descendant::text()", smart_strings=False)


def words_of(element: Element | None) -> str:
    if element is None:
        return ""
    return " ".join((" ".join(_TEXTS(element)) if len(element) else element.text or "").split())


def label_tabs(root: Element) -> None:
    """Move each tab's name from the row of tabs to the top of its panel."""
    tabs = dict.fromkeys(mark.getparent() for marks in _TABS for mark in marks(root))
    by_id = {name: name.getparent() for name in _IDS(root)} if tabs else {}
    for tab in tabs:
        names = (tab.get(name, "") for name in ("aria-controls", "data-bs-target", "data-target", "href"))
        panel = next((by_id[key] for name in names if (key := name.rpartition("#")[2]) in by_id), None)
        if panel is None or panel in tab.iterancestors() or not (name := words_of(tab)):
            continue
        if words_of(next(panel.iter(*HEADINGS, "summary"), None)) != name:
            label = etree.Element("summary")
            label.text, label.tail, panel.text = "".join(filter(str.isprintable, name)), panel.text, None
            panel.insert(0, label)
        tab.clear(keep_tail=True)


def remove_clutter(root: Element, keeping: list[Element]) -> None:
    etree.strip_elements(root, *NEVER_TEXT, with_tail=False)
    kept = {ancestor for element in keeping for ancestor in (element, *element.iterancestors())}
    waiting = list(root)
    while waiting:
        element = waiting.pop()
        if element.tag == "head" or (element not in kept and _is_clutter(element)):
            element.clear(keep_tail=True)
        else:
            waiting.extend(element)


def content_of(root: Element, window_title: str) -> list[Element]:
    """The main region, with the page's heading, notices and contact details from around it."""
    main = _main_region(root)
    if main is None:
        for edge in [element for element in root.iter("header", "footer", "div") if _is_page_edge(element)]:
            kept = _worth_keeping(edge, window_title)
            if edge not in kept:
                edge.clear(keep_tail=True)
                edge.extend(kept)
        return [root]
    wanted_title = window_title if next(main.iter("h1"), None) is None else ""
    before, after = [], []
    for inner in (main, *main.iterancestors()):
        for sibling in inner.itersiblings(preceding=True):
            before += reversed(_worth_keeping(sibling, wanted_title))
        for sibling in inner.itersiblings():
            after += _worth_keeping(sibling, "")
    return [*reversed(before), main, *after]


def _main_region(root: Element) -> Element | None:
    marked = [*root.iter("main"), *(role.getparent() for role in _MAIN_ROLES(root))]
    if not marked:
        by_id = {name.lower(): name.getparent() for name in _IDS(root)}
        marked = [by_id[name] for name in MAIN_IDS if name in by_id and len(by_id[name])][:1]
    sizes = {element: size for element in marked if (size := len(words_of(element)))}
    return max(sizes, key=sizes.__getitem__, default=None)


def _worth_keeping(outside: Element, window_title: str) -> list[Element]:
    for links in list(filter(_is_a_list_of_links, outside.iter("ul", "ol", "p"))):
        links.clear(keep_tail=True)
    if _has_contact(outside):
        return [outside]
    is_edge = any(map(_is_page_edge, outside.iter("header", "footer", "div")))
    if not is_edge and len(words_of(outside).split()) >= SENTENCE_WORDS and not _is_mostly_links(outside):
        return [outside]
    # A heading that links away is the site's logo, not the page's title.
    titles = (title for title in outside.iter("h1") if title.find(".//a") is None)
    return [title for title in titles if window_title and (not is_edge or words_of(title) in window_title)]


def _is_a_list_of_links(element: Element) -> bool:
    return len(element) > 1 and _is_mostly_links(element) and not _has_contact(element)


def _is_page_edge(element: Element) -> bool:
    """Whether this is the header or footer of the site, rather than of an article or a card."""
    if element.get("role") in ("banner", "contentinfo") or element.get("id") in ("header", "footer"):
        return True
    return (
        element.tag in ("header", "footer")
        and next(element.iterancestors("article", "section", "li"), None) is None
        and sum(1 for _ in element.iterancestors()) <= 4
    )


def _is_clutter(element: Element) -> bool:
    attributes = dict(element.items())
    if not attributes:
        return element.tag == "nav" and _is_menu(element)
    names = f"{attributes.get('class', '')} {attributes.get('id', '')}"
    named_clutter, named_navigation = _judge(names)
    if named_clutter and element.tag != "body":
        return True
    if element.tag == "nav" or attributes.get("role") in NAVIGATION_ROLES:
        return _is_menu(element)
    # A name is only a hint: a dining hall's "menu" and a wrapper "with-nav" hold content.
    return named_navigation and _is_mostly_links(element) and _is_menu(element) and not _has_contact(element)


@lru_cache(maxsize=4096)
def _judge(names: str) -> tuple[bool, bool]:
    return bool(CLUTTER_NAME.search(names.lower())), bool(NAVIGATION_NAME.search(names.lower()))


def _is_menu(element: Element) -> bool:
    """An unclosed menu swallows the page, and some accordions are marked up as menus."""
    if next(element.iter("main", "table", "details"), None) is not None:
        return False
    return sum(len(words_of(p)) for p in element.iter("p", "dd")) < 300 or _is_mostly_links(element)


def _is_mostly_links(element: Element) -> bool:
    linked = sum(len(words_of(link)) for link in element.iter("a", "button"))
    return linked >= 0.6 * len(words_of(element))


def _has_contact(element: Element) -> bool:
    if any(CONTACT_LINK.match(link.get("href", "")) for link in element.iter("a")):
        return True
    words = words_of(element)
    return bool(emails(words) or phones(words))
