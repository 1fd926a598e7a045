"""What the templates of an answer need beyond the stored answer itself."""

import re
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import template
from django.utils.safestring import SafeString, mark_safe

from broncobot.pages.dates import DatedItem
from broncobot.pages.diagram import lay_out
from chat.rendering import render

register = template.Library()
register.filter("diagram", lay_out)

SAFE_LINK = re.compile(r"https?://|mailto:|tel:|/\w", re.IGNORECASE)
MARK_START, MARK_END = "\ue000", "\ue001"
SHORTEST_MARK = 8


@register.filter
def safe_link(url: str | None) -> str:
    """The address, or nothing if following it could run script."""
    return url if url and SAFE_LINK.match(url) else ""


@register.filter
def short_address(url: str) -> str:
    return re.sub(r"^https?://(?:www\.)?|/(?:index\.\w+)?$|#.*", "", url) if url.startswith("http") else ""


@register.filter
def page_number(url: str) -> str:
    """Of a PDF."""
    return found[1] if (found := re.search(r"#page=(\d+)$", url)) else ""


@register.filter
def moment(iso: str, zone: ZoneInfo) -> datetime:
    return datetime.fromisoformat(iso).astimezone(zone)


@register.filter
def dated(item: dict[str, Any], zone: ZoneInfo) -> DatedItem:
    return DatedItem.of(item, zone)


@register.filter
def paired(columns: list[str], row: list[Any]) -> list[tuple[str, Any]]:
    return list(zip(columns, row, strict=False))


@register.filter
def spaced(name: str) -> str:
    return name.replace("_", " ")


@register.filter
def marked_passage(source: dict[str, Any]) -> SafeString:
    """The cited passage, with the part that the answer rests on highlighted."""
    passage = (source.get("passage") or source["quote"]).replace(MARK_START, "").replace(MARK_END, "")
    if source["quote"] != passage.strip():
        parts = {
            part.strip(" -*#>…")
            for part in re.split(r"[\n|…]|(?<=[a-z]\.) |^\d+\. ", source["quote"], flags=re.M)
        }
        longest_first = sorted((part for part in parts if len(part) >= SHORTEST_MARK), key=len, reverse=True)
        if longest_first:
            passage = re.sub(
                "|".join(map(re.escape, longest_first)), rf"{MARK_START}\g<0>{MARK_END}", passage
            )
    # With no sources the HTML has no links, so the marks can only be in its text.
    return mark_safe(
        render(passage, contacts=False).replace(MARK_START, "<mark>").replace(MARK_END, "</mark>")
    )
