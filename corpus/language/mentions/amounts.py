"""Money, percentages and other numbers that a student would act on."""

import re
from collections.abc import Iterator
from decimal import Decimal

from ..amounts import FIGURE, NUMBER, PRICE, value_of
from .base import Key, Mention, blanked, cells, mention

_RANGE = rf"(?:(?P<low>{FIGURE})(?: ?- ?| to | a ))?(?P<number>{NUMBER})"
# Each unit is looked for alone first, which is much quicker than trying every number.
_UNITS = [
    (kind, re.compile(unit, re.I), re.compile(rf"{_RANGE}[ -]?(?:de )?(?:{unit})", re.I))
    for kind, unit in (
        ("money", r"(?:dollars?|dolar(?:es)?|usd|bucks)\b"),
        ("cents", r"cents?\b|centavos\b|¢"),
        ("percent", r"%|per ?cent\b|por ciento\b"),
    )
]
_COUNT = re.compile(
    rf"(?P<number>{FIGURE})[ -](?:(?:semester|quarter|business|calendar|working) )?"
    r"(?:units?|credits?|unidades|creditos|days?|dias|weeks?|semanas|hours?|horas|minutes?|months?|meses"
    r"|years?)\b",
    re.I,
)
_ANY = re.compile(NUMBER, re.I)
_BARE = re.compile(FIGURE, re.I)
_FREE = re.compile(
    r"(?<![\w-])(?<!feel )(?<!not )(?<!n['’]t )(?<!toll )(?<!no es )"
    r"(?:free(?![ -](?:to|from|time|speech|application)\b)|gratis|gratuit[oa]s?)\b",
    re.I,
)
_NO_COST = re.compile(
    r"\b(?:free|gratis|gratuit[oa]s?|complimentary|waived"
    r"|(?:no|without)[ -](?:\w+ )?(?:cost|charge|fee)s?)\b",
    re.I,
)
_MONEY_LABEL = (
    r"\$|usd|dollar|cost|fee|price|amount|tuition|rate|total|award|fine|salary|charge|balance|maximum|minimum"
)


def stated(text: str) -> Iterator[Mention]:
    units = [(kind, pattern) for kind, unit, pattern in _UNITS if unit.search(text)]
    for kind, pattern in [("money", PRICE), *units]:
        mentions = [mention(found, *_keys(kind, found)) for found in pattern.finditer(text)]
        yield from mentions
        text = blanked(text, mentions)


def stated_counts(text: str) -> Iterator[Mention]:
    """Units, days, grade point averages and long numbers such as codes. Any equal number supports them."""
    counts = [mention(found, ("number", value_of(found["number"]))) for found in _COUNT.finditer(text)]
    yield from counts
    for found in _BARE.finditer(blanked(text, counts)):
        if re.search(r"\d{3}|\d\.\d", found[0]) and found[0] not in ("911", "988"):
            yield mention(found, ("number", value_of(found[0])))


def stated_free(text: str) -> Iterator[Mention]:
    return (mention(found, ("money", Decimal(0))) for found in _FREE.finditer(text))


def implied(text: str, unread: str) -> Iterator[Key]:
    yield from (("number", value_of(number)) for number in _ANY.findall(text))
    yield from (("number", Decimal(digits)) for digits in re.findall(r"\d{1,12}", text))
    yield from (
        ("number", Decimal(1)) for _ in re.findall(r"\b(?:an?|per|each) (?:hour|day|week|month|year)", text)
    )
    for kind, label in (("money", _MONEY_LABEL), ("percent", r"%|percent|pct|rate")):
        for cell in cells(unread, label):
            if _BARE.fullmatch(cell):
                yield (kind, value_of(cell))
                if kind == "percent" and value_of(cell) <= 1:
                    yield (kind, value_of(cell) * 100)
    # Only money is written with a thousands separator and two decimals, or straight after "fee:".
    priced = rf"\d{{1,3}},\d{{3}}\.\d\d\b|(?:(?<=fee: )|(?<=cost: )|(?<=price: )|(?<=amount: )){FIGURE}"
    yield from (("money", value_of(number)) for number in re.findall(priced, unread, re.I))
    if _NO_COST.search(text):
        yield ("money", Decimal(0))
    if re.search(r"\bhalf\b(?!.time)", text, re.I):
        yield ("percent", Decimal(50))


def _keys(kind: str, found: re.Match[str]) -> list[Key]:
    values = [value_of(number) for number in found.groupdict().values() if number]
    return [("money", value / 100) if kind == "cents" else (kind, value) for value in values]
