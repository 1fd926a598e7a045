"""The numbers that a browser gives a list's items."""

import re
from collections.abc import Iterator

from corpus.readers.layout import literal, numeral

from .pruning import Element


def markers_of(element: Element) -> Iterator[str]:
    """The bullet or the number of each item of a list."""
    items = element.findall("li")
    step = -1 if "reversed" in element.attrib else 1
    number = _whole(element.get("start", ""), len(items) if step < 0 else 1)
    for item in items:
        number = _whole(item.get("value", ""), number)
        label = (
            f"{numeral(number, item.get('type') or element.get('type', '1'))}."
            if element.tag == "ol"
            else "-"
        )
        yield literal(item.get("data-label", label))
        number += step


def _whole(text: str, otherwise: int) -> int:
    return int(text) if re.fullmatch(r" *-?[0-9]{1,6} *", text) else otherwise
