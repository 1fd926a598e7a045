"""Puts a card's heading first, so that a label or a date above it is not read with the card before."""

from collections import Counter
from itertools import takewhile

from lxml import etree

from corpus.language.contacts import CONTACT_HINT

from .pruning import HEADINGS, Element, words_of

LABEL_CHARS = 100
OUTER_BOUNDS = ("body", "main", "td", "th")
CARD_TAGS = ("article", "li", "a")


def lead_with_headings(root: Element) -> None:
    headings = [heading for heading in root.iter(*HEADINGS) if words_of(heading)]
    held: dict[Element, Counter[str]] = {}
    for heading in headings:
        for ancestor in heading.iterancestors():
            held.setdefault(ancestor, Counter())[heading.tag] += 1

    def boxes_led_by(heading: Element) -> list[Element]:
        def is_led(box: Element) -> bool:
            return (
                box.tag not in OUTER_BOUNDS and min(held[box]) == heading.tag and held[box][heading.tag] == 1
            )

        return list(takewhile(is_led, heading.iterancestors()))

    led = {heading: boxes for heading in headings if heading.tag != "h1" and (boxes := boxes_led_by(heading))}
    labelled = {
        heading: [box for box in boxes if _is_label(_before(heading, box))] for heading, boxes in led.items()
    }
    alike = Counter(_kind(box, heading) for heading, boxes in labelled.items() for box in boxes)
    for heading, boxes in labelled.items():
        if cards := [box for box in boxes if _is_named_a_card(box) or alike[_kind(box, heading)] > 1]:
            _move_first(heading, cards[-1])


def _is_named_a_card(box: Element) -> bool:
    return box.tag in CARD_TAGS or "card" in box.get("class", "")


def _is_label(text: str) -> bool:
    return 0 < len(text) <= LABEL_CHARS and not CONTACT_HINT.search(text) and not text.endswith(".")


def _kind(box: Element, heading: Element) -> tuple:
    classes = box.get("class", "").split()
    return box.tag, heading.tag, classes[0] if classes else box.getparent()


def _before(heading: Element, card: Element) -> str:
    text, inner = "", heading
    while inner is not card and len(text) <= LABEL_CHARS:
        for earlier in inner.itersiblings(preceding=True):
            text = f"{words_of(earlier)} {(earlier.tail or '').strip()} {text}".strip()
            if len(text) > LABEL_CHARS:
                break
        inner = inner.getparent()
        text = f"{inner.text or ''} {text}".strip()
    return text


def _move_first(heading: Element, card: Element) -> None:
    moved = etree.Element(heading.tag)
    # A link around the heading goes with it.
    between = takewhile(lambda box: box is not card, heading.iterancestors())
    link = next((box for box in between if box.tag == "a"), None)
    words = moved if link is None else etree.SubElement(moved, "a", href=link.attrib.pop("href", ""))
    words.text, words[:] = heading.text, list(heading)
    heading.text, heading.tag = None, "div"
    moved.tail, card.text = card.text, None
    card.insert(0, moved)
