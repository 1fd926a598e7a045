"""Takes out what is struck out, and what is switched off with nothing on the page to open it."""

import re
from collections import Counter, defaultdict
from functools import cached_property

from .pruning import HEADINGS, Element, words_of
from .styles import Style, is_struck, is_undisplayed, styles_of

PANEL_NAME = re.compile(
    r"accordion|collaps|\btabs?(\b|[_p]|cont)|pane\b|answer|toggle|expand|slide|more\b|faq"
)
NOTICE_NAME = re.compile(r"alert|notice|banner|announce|warning|error|success")
NAME = re.compile(r"[\w-]+")
NOWHERE = re.compile(r"#?[!0]?$|javascript")
FAR_AWAY = re.compile(r"-\d{4}")
NOTHING = re.compile(r"0(\.0*)?[a-z%]*")
CONTROL_ATTRIBUTES = {"onclick", "aria-expanded", "tabindex", "data-toggle", "data-bs-toggle"}
POINTING_ATTRIBUTES = ("aria-controls", "aria-owns", "aria-describedby", "for", "popovertarget", "commandfor")
FIRST_ITEM = {"lower-alpha": "a", "lower-latin": "a", "upper-alpha": "A", "upper-latin": "A"} | {
    "lower-roman": "i",
    "upper-roman": "I",
    "decimal": "1",
}
# More hidden rows than this are a table's further pages.
SWITCHED_OFF_ROWS = 4
MOST_POINTERS = 20


def apply_styles(root: Element, keeping: list[Element]) -> None:
    styles = styles_of(root)
    for element in root.xpath("descendant::*[@hidden] | descendant::dialog[not(@open)]"):
        if element.get("hidden") != "until-found":
            styles[element] = {"display": "none"} | styles.get(element, {})
    page = _Page(root)
    kept = {ancestor for element in keeping for ancestor in (element, *element.iterancestors())}
    hidden = [e for e, style in styles.items() if e not in kept and page.hides(e, style)]
    page.shapes.update(map(_shape, hidden))
    for element in [element for element in hidden if not page.can_open(element)]:
        takes_room = styles[element].get("display") != "none"
        _empty(element)
        element.tag = element.tag if takes_room else "span"
    for element, style in styles.items():
        if is_struck(style):
            _empty(element)
        elif style.get("vertical-align") == "super" and element.tag in ("span", "small", "a", "i", "b", "em"):
            element.tag = "sup"
        elif element.tag == "ol" and (kinds := FIRST_ITEM.keys() & style.get("list-style", "").split()):
            element.set("type", FIRST_ITEM[kinds.pop()])


def _is_always_kept(element: Element) -> bool:
    """A table's header is often hidden for its looks, and a row that is quoted alone needs it."""
    is_header = element.tag in ("thead", "tr") and element.find(".//td") is None
    return is_header or element.tag in ("html", "body")


def _empty(element: Element) -> None:
    """It keeps its place, as a cell or as a numbered item."""
    place = {name: value for name, value in element.items() if name in ("colspan", "rowspan", "value")}
    element.clear(keep_tail=True)
    element.attrib.update(place)


def _shape(element: Element) -> tuple:
    if element.tag == "tr":
        return (element.getparent(),)
    above = element.getprevious()
    return (element.tag, element.get("class"), *(() if above is None else (above.tag, above.get("class"))))


class _Page:
    def __init__(self, root: Element) -> None:
        self.root = root
        self.has_scripts = next(root.iter("script"), None) is not None
        self.shapes: Counter[tuple] = Counter()

    def hides(self, element: Element, style: Style) -> bool:
        is_flat = any(NOTHING.fullmatch(style.get(side, "")) for side in ("height", "max-height"))
        return not _is_always_kept(element) and (
            is_undisplayed(style)
            or (
                is_flat and style.get("overflow") == "hidden" and not any("padding" in name for name in style)
            )
            or bool(FAR_AWAY.match(style.get("left", "")) and next(element.iterancestors("td"), None) is None)
            or bool(NOTHING.fullmatch(style.get("font-size", "")) and not len(element))
            or (style.get("opacity") == "0" and not self.has_scripts)  # with them, it fades in
        )

    @cached_property
    def pointers(self) -> dict[str, list[Element]]:
        """For each id, the links, controls and scripts for a click that name it."""
        found = defaultdict(list)
        for element in self.root.iter():
            texts = (
                [element.text]
                if element.tag == "script" and re.search("click|toggle", element.text or "")
                else []
            )
            for name, value in element.items():
                if name == "href":
                    texts.append(value if value.startswith("javascript") else value.partition("#")[2])
                elif name.startswith(("on", "data-")) or name in POINTING_ATTRIBUTES:
                    texts.append(value)
            for name in set(NAME.findall(" ".join(texts))):
                found[name].append(element)
        return found

    def can_open(self, element: Element) -> bool:
        names = f"{element.get('class', '')} {element.get('id', '')}".lower()
        pointers = self.pointers.get(element.get("id"), [])[:MOST_POINTERS] if element.get("id") else []
        # Its own button closes it, and so does the script that names a notice.
        openers = [each for each in pointers if element not in (each, *each.iterancestors())]
        if NOTICE_NAME.search(f"{names} {element.get('role')}") and element.find(".//main") is None:
            return any(opener.tag != "script" for opener in openers)
        if openers or element.get("role") == "tabpanel" or self._is_page(element):
            return True
        if element.get("aria-labelledby") or PANEL_NAME.search(names):
            return True
        above = element.getprevious()
        if above is not None and element.tag != "span" and _is_control(above):
            return True
        if not self.has_scripts:
            return False
        if element.tag == "tr":
            return self.shapes[_shape(element)] > SWITCHED_OFF_ROWS
        # Scripts that are not in the page open answers under questions, and like parts under like labels.
        if above is None or element.tag == "span" or not (label := words_of(above)) or len(label) > 200:
            return False
        is_label = above.tag in HEADINGS or bool(above.get("class"))
        return label.endswith("?") or (is_label and self.shapes[_shape(element)] > 1)

    def _is_page(self, element: Element) -> bool:
        """Some sites hide everything until it has loaded."""
        if next(element.iter("main"), None) is not None:
            return True
        return self.has_scripts and len(words_of(element)) > 0.8 * self.size

    @cached_property
    def size(self) -> int:
        scripts = sum(len(words_of(script)) for script in self.root.iterfind("body//script"))
        return len(words_of(self.root.find("body"))) - scripts


def _is_control(element: Element) -> bool:
    """Whether all of its words are on something to press."""
    while True:
        leads_nowhere = element.tag == "a" and NOWHERE.match(element.get("href", ""))
        is_pressed = element.get("role") in ("button", "tab") or CONTROL_ATTRIBUTES & set(element.keys())
        if element.tag in ("button", "dt", "label") or leads_nowhere or is_pressed:
            return True
        if len(element) != 1 or (element.text or "").strip():
            return False
        element = element[0]
