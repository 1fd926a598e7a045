"""Writes into the tree what a visitor sees though it is not text: icons, filled fields, masked addresses."""

import re

from lxml import etree

from corpus.masking import MASKED_LINK, unmasked

from .pruning import Element, words_of

LONGEST_LABEL = 40
ICON_TAGS = ("img", "svg", "i", "span", "em", "abbr", "div")
TICK = re.compile(r"\b(check|checkmark|tick|done)(\b|_)")
CROSS = re.compile(r"\b(times|xmark|cross|close|cancel|ban|remove)(\b|_)|(bi|icon)-x\b")
ICON_FONT = re.compile(r"\b(fa|bi|glyphicon|icon|dashicons|material)-")
FILE_NAME = re.compile(r"\.(png|gif|jpe?g|svg|webp)$", re.IGNORECASE)
# Beside words, an icon is an ornament unless it denies them.
DENIAL = re.compile(r"✗|(no|not \w+|unavailable|excluded)$", re.IGNORECASE)
TYPED = {"text", "number", "date", "time", "datetime-local", "month", "email", "tel", "url"}


def reveal(root: Element) -> None:
    _unmask_addresses(root)
    _write_fields(root)
    for holder in list(root.iter("td", "th", "li")):
        _write_icons(holder)


def _replace(element: Element, text: str) -> None:
    element.clear(keep_tail=True)
    element.tag, element.text = "label", "".join(filter(str.isprintable, " ".join(text.split())))


def _unmask_addresses(root: Element) -> None:
    for link in root.iter("a"):
        if (masked := MASKED_LINK.search(link.get("href", ""))) and (address := unmasked(masked[1])):
            link.set("href", f"mailto:{address}")
    for holder in root.xpath("descendant::*[@data-cfemail]"):
        _replace(holder, unmasked(holder.get("data-cfemail")))


def _write_fields(root: Element) -> None:
    labelled = {label.get("for") for label in root.iter("label")} - {None}
    for field in list(root.iter("input", "textarea", "select")):
        around = {ancestor.tag for ancestor in field.iterancestors("label", "td")}
        is_named = around or field.get("id") in labelled or {"readonly", "disabled"} & set(field.keys())
        kind = field.get("type", "text").lower()
        if field.tag == "input" and kind in ("checkbox", "radio"):
            if "checked" in field.attrib and is_named:
                _replace(field, "☒")
        elif is_named and kind in TYPED and "search" not in f"{field.get('name')} {field.get('id')}".lower():
            chosen = field.find(".//option[@selected]") if field.tag == "select" else field
            if chosen is not None and chosen.get("value") != "":
                _replace(field, chosen.get("value", "") if field.tag == "input" else words_of(chosen))


def _write_icons(holder: Element) -> None:
    if next(holder.iterdescendants("td", "li"), None) is not None:
        return
    icons = {icon: label for icon in holder.iterdescendants(*ICON_TAGS) if (label := _label(icon))}
    if not icons:
        if holder.tag != "li" and not len(holder) and (label := _label(holder)):
            etree.SubElement(holder, "label").text = label
        return
    has_words = len(words_of(holder)) > sum(len(words_of(icon)) + 1 for icon in icons)
    for icon, label in icons.items():
        if (holder.tag != "li" and not has_words) or (has_words and DENIAL.match(label)):
            _replace(icon, label)


def _label(icon: Element) -> str:
    classes = icon.get("class", "")
    if icon.tag != "svg" and "material-" not in classes and any(map(str.isalnum, words_of(icon))):
        return ""
    labels = (icon.get("aria-label"), icon.get("alt"), icon.get("title"), icon.findtext("title"))
    if label := next((label.strip() for label in labels if label and label.strip()), ""):
        return label if len(label) <= LONGEST_LABEL and not FILE_NAME.search(label) else ""
    name = f"{classes} {words_of(icon)}" if ICON_FONT.search(classes) else ""
    return "✓" if TICK.search(name) else "✗" if CROSS.search(name) else ""
