"""Finds a property of Word text, which may be set on the text or on any style that it inherits from."""

from collections.abc import Iterator

from lxml import etree

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
LONGEST_CHAIN = 20


def value_of(element: etree._Element | None, path: str = ".") -> str:
    found = None if element is None else element.find(path)
    return "" if found is None else found.get(f"{W}val", "")


def is_on(switch: etree._Element | None) -> bool:
    return switch is not None and switch.get(f"{W}val") not in ("0", "false", "off")


def run_of(text: str) -> etree._Element:
    run = etree.Element(f"{W}r")
    etree.SubElement(run, f"{W}t").text = text
    return run


class Styles:
    def __init__(self, root: etree._Element | None) -> None:
        self.by_id = {} if root is None else {s.get(f"{W}styleId"): s for s in root.iter(f"{W}style")}

    def chain(self, style_id: str) -> Iterator[etree._Element]:
        """A style, and then those that it is based on."""
        for _ in range(LONGEST_CHAIN):
            if (style := self.by_id.get(style_id)) is None:
                return
            yield style
            style_id = value_of(style, f"{W}basedOn")

    def of_paragraph(self, paragraph: etree._Element) -> list[etree._Element]:
        """Whatever may hold its properties, the strongest first."""
        return [paragraph, *self.chain(value_of(paragraph, f"{W}pPr/{W}pStyle"))]

    def of_run(self, run: etree._Element, paragraph: list[etree._Element]) -> dict[str, etree._Element]:
        """Its properties by name, given `of_paragraph` for the paragraph that holds it."""
        holders = [run, *self.chain(value_of(run, f"{W}rPr/{W}rStyle")), *paragraph[1:]]
        return {
            setting.tag.removeprefix(W): setting
            for holder in reversed(holders)
            for settings in holder.iterchildren(f"{W}rPr")
            for setting in settings
        }
