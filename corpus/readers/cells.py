"""One cell of a workbook, as its font and its number format show it."""

import re
from datetime import datetime, time
from decimal import ROUND_HALF_UP, Context, Decimal
from typing import Any

from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.styles.colors import COLOR_INDEX

from corpus.markup import raised

WHITE, BLACK = "FFFFFF", "000000"
DIGIT_MASK = re.compile(r"[(0#][0#() -]{1,24}")


def shown(value: object, font: Any, number_format: str) -> str | None:
    """Its text without what is struck out, or None if its format hides it."""
    sections = number_format.split(";")
    is_text = isinstance(value, str | CellRichText)
    own_section = sections[3:4] if is_text else sections[:1] if len(sections) > 1 else []
    if own_section in ([""], ['""']):
        return None
    if isinstance(value, CellRichText):
        runs = [(run.text, run.font) if isinstance(run, TextBlock) else (run, font) for run in value]
        return "".join(
            raised(text) if own.vertAlign == "superscript" else text for text, own in runs if not own.strike
        )
    return "" if font.strike else _formatted(value, number_format)


def is_invisible(font: Any, fill: Any) -> bool:
    """Whether the text has the colour of the cell."""
    pattern = getattr(fill, "patternType", "gradient")
    behind = _colour(fill.fgColor) if pattern == "solid" else pattern or WHITE
    return behind == (_colour(font.color) if font.color else BLACK)


def _colour(colour: Any) -> object:
    if colour.type == "theme":
        return {(0, 0): WHITE, (1, 0): BLACK}.get((colour.theme, colour.tint), (colour.theme, colour.tint))
    if colour.type == "indexed" and colour.indexed < len(COLOR_INDEX):
        return COLOR_INDEX[colour.indexed][2:]
    return colour.rgb[2:].upper() if colour.type == "rgb" else object()  # automatic, so never the same


def _formatted(value: object, number_format: str) -> str:
    match value:
        case bool():
            return str(value).upper()
        case datetime():
            return value.isoformat(" ", "minutes").removesuffix(" 00:00")
        case time():
            return value.isoformat("minutes")
        case int() | float():
            return _number(value, number_format)
    return str(value)


def _number(value: float, number_format: str) -> str:
    """Keeps what gives a number its meaning: a currency, a unit, a percentage, rounding, leading zeros."""
    sections = number_format.split(";")
    section = (
        sections[1] if sections[0].startswith("[<") and sections[1:] and value > 9_999_999 else sections[0]
    )
    currency = re.search(r"[$€£¥](?!-)", section.replace("[$", "["))
    unit = found[1] if (found := re.search(r'[0#](?:\\? )?"( ?[^"$€£¥]+)"', section)) else ""
    digits = re.sub(r'"[^"]*"|\[[^\]]*\]|[_*].|\\', "", section).strip()
    if not ("0" in digits or "#-#" in digits) or "E" in digits or ".#" in digits or "0#" in digits:
        return f"{currency[0] if currency else ''}{value:.15g}{unit}"
    places = len(found[1]) if (found := re.search(r"\.(0+)", digits)) else 0
    exact = Decimal(f"{value:.15g}") * (100 if "%" in digits else 1)
    rounded = exact.quantize(Decimal(10) ** -places, ROUND_HALF_UP, Context(prec=400))
    if currency:
        return f"{'-' if value < 0 else ''}{currency[0]}{abs(rounded):,}{unit}"
    slots = digits.count("0") + digits.count("#")
    if DIGIT_MASK.fullmatch(digits) and 0 <= rounded < 10**slots:  # a postcode or a phone number
        remaining = iter(str(rounded).zfill(digits.count("0")).rjust(slots))
        return re.sub("[0#]", lambda _: next(remaining), digits).strip() + unit
    return f"{rounded}{'%' * ('%' in digits)}{unit}"
