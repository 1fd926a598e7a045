"""Counts numbered paragraphs as Word does, since the file stores the rule and not the numbers."""

import re

from lxml import etree

from corpus.readers.layout import numeral

from .styles import Styles, W, is_on, value_of

# Carries a number through mammoth, in characters kept for private use.
LABEL = re.compile("\U000f0001([^\U000f0002]*)\U000f0002")
FIRST_ITEM = {
    "lowerLetter": "a",
    "upperLetter": "A",
    "lowerRoman": "i",
    "upperRoman": "I",
    "decimalZero": "01",
}


def marked(label: str) -> str:
    return f"\U000f0001{label}\U000f0002"


class Numbering:
    def __init__(self, root: etree._Element | None, styles: Styles) -> None:
        found = [] if root is None else list(root)
        self.styles = styles
        self.schemes = {e.get(f"{W}abstractNumId"): e for e in found if e.tag == f"{W}abstractNum"}
        self.lists = {e.get(f"{W}numId"): e for e in found if e.tag == f"{W}num"}
        # Lists that share a scheme count on from one another, unless one says where it starts.
        self.counts: dict[etree._Element, dict[int, int]] = {}
        self.started: set[tuple[etree._Element, int]] = set()

    def next_label(self, holders: list[etree._Element]) -> str:
        """The number of the next paragraph, such as "3." or "(b)", or "" if it has none."""
        list_id, depth_named = (
            next(filter(None, (value_of(holder, f"{W}pPr/{W}numPr/{W}{name}") for holder in holders)), "")
            for name in ("numId", "ilvl")
        )
        if (numbered := self.lists.get(list_id)) is None or (scheme := self._scheme(numbered)) is None:
            return ""
        levels = {int(e.get(f"{W}ilvl", 0)): e for owner in (scheme, numbered) for e in owner.iter(f"{W}lvl")}
        style_ids = {holder.get(f"{W}styleId") for holder in holders}
        by_style = (n for n, level in levels.items() if value_of(level, f"{W}pStyle") in style_ids)
        depth = int(depth_named) if depth_named else next(by_style, 0)
        if depth not in levels:
            return ""
        counts = self._count(numbered, scheme, levels, depth)
        if value_of(levels[depth], f"{W}numFmt") == "bullet":
            return ""

        def written(place: re.Match[str]) -> str:
            level = levels.get(n := int(place[1]) - 1)
            style = "" if is_on(levels[depth].find(f"{W}isLgl")) else value_of(level, f"{W}numFmt")
            return (
                "" if style == "none" else numeral(counts.get(n, _start(level)), FIRST_ITEM.get(style, "1"))
            )

        return re.sub(r"%(\d)", written, value_of(levels[depth], f"{W}lvlText")[:100]).strip()

    def _scheme(self, numbered: etree._Element) -> etree._Element | None:
        scheme = self.schemes.get(value_of(numbered, f"{W}abstractNumId"))
        style = self.styles.by_id.get(value_of(scheme, f"{W}numStyleLink"))
        linked = self.lists.get(value_of(style, f"{W}pPr/{W}numPr/{W}numId"))
        return scheme if linked is None else self.schemes.get(value_of(linked, f"{W}abstractNumId"))

    def _count(
        self, numbered: etree._Element, scheme: etree._Element, levels: dict[int, etree._Element], depth: int
    ) -> dict[int, int]:
        counts = self.counts.setdefault(scheme, {})
        restart = value_of(numbered, f"{W}lvlOverride[@{W}ilvl='{depth}']/{W}startOverride")
        if restart and (numbered, depth) not in self.started:
            counts[depth] = int(restart)
        else:
            counts[depth] = counts[depth] + 1 if depth in counts else _start(levels[depth])
        self.started.add((numbered, depth))
        for other, level in levels.items():
            if other < depth:
                counts.setdefault(other, _start(level))
            elif depth < min(other, int(value_of(level, f"{W}lvlRestart") or other)):
                counts.pop(other, None)
        return counts


def _start(level: etree._Element | None) -> int:
    return int(value_of(level, f"{W}start") or 1)
