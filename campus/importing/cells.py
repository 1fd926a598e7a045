"""What a cell says, without its markup, its number format or a placeholder such as "TBA"."""

import html
import re
import unicodedata

import nh3

from corpus.addresses import is_web_address
from corpus.markup import tidy

PLACEHOLDER = re.compile(
    r"(?i)(?:instructor |room )?(tb[ad]|dnm|arr|arranged|n/?a|none|null|nan|[-–—]+"
    r"|#[a-z/0]+[!?]|#n/a)\.?(?: \1)?"
)
TAG = re.compile(
    r"(?i)</?(?:p|br|div|li|span|a|strong|em|b|i|u|s|del|strike|ul|font|h\d|table)(?:\s[^<>]*)?/?>"
)
ENTITY = re.compile(r"&(?:[a-zA-Z]{2,8}|#\d{1,6}|#[xX][\da-fA-F]{1,5});")
UNSEEN = {"script", "style", "s", "strike", "del"}


def stated(field: str, text: str) -> str:
    if "&" in text or "<" in text:
        text = _plain(_plain(text))  # feeds often escape their HTML once more
    if field in ("first_name", "last_name"):  # Nan and Na are names
        return " ".join(text.split())
    if field in ("code", "subject", "units", "most_units", "number", "class_number"):
        text = re.sub(r"^(\d+)\.0$", r"\1", unicodedata.normalize("NFKC", text))
    if field == "class_number" and re.fullmatch(r"\d{1,3}(?:[,. ]\d{3})+", text):
        text = re.sub(r"\D", "", text)
    if PLACEHOLDER.fullmatch(text) and not (field.endswith("requisites") and text.lower().startswith("tb")):
        return ""
    if field == "url":
        text = f"https://{text}" if text.startswith("www.") else text
        return text if len(text) <= 2000 and is_web_address(text) else ""
    if field in ("units", "most_units"):
        text = re.sub(r"(?i)(?<=\d) (?:units?|credits?|(?:credit )?hours?)\.?$", "", text)
        text = re.sub(r"^(\d+),(5|[27]5)$", r"\1.\2", text)
        return re.sub(r"(?i)(?<=\d) to (?=\d)", "-", re.sub(r"(?<=\d)(?:\.0+|,00?)\b", "", text))
    return text if field in ("description", "requirements", "required_courses") else " ".join(text.split())


def _plain(text: str) -> str:
    """As a browser shows it. Only whole entities are read, so `R&D` and `?a=1&copy=2` stay."""
    if TAG.search(text):
        lines = re.sub(r"(?i)<br|</(?:p|li|div|tr|td|h\d)\b", r"\n\g<0>", text)
        text = nh3.clean(lines, tags=set(), attributes={}, clean_content_tags=UNSEEN)
    return tidy(ENTITY.sub(lambda entity: html.unescape(entity[0]), text)).strip()
