"""Money, percentages and other numbers that a student would act on."""

import re
from collections.abc import Iterator
from decimal import Decimal

from .base import Key, Mention, blanked, cells, mention

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen",
    "cero uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince",
)
_TENS = (
    "twenty thirty forty fifty sixty seventy eighty ninety",
    "veinte treinta cuarenta cincuenta sesenta setenta ochenta noventa cien",
)
_WORDS = {word: n for names in _SMALL for n, word in enumerate(names.split())}
_WORDS |= {word: 10 * n for names in _TENS for n, word in enumerate(names.split(), 2)}
_SCALES = {"hundred": 100, "k": 1000, "thousand": 1000, "mil": 1000}
_SCALES |= dict.fromkeys(("m", "million", "millon", "millones"), 10**6) | {"b": 10**9, "billion": 10**9}

_WORD = rf"(?:{'|'.join(_WORDS)})\b"
_DIGITS = (
    r"(?:\d{1,3}(?:,\d{3}){1,4}(?:\.\d{1,4})?|\d{1,3}(?:\.\d{3}){1,4},\d\d|\d{1,12}(?:\.\d{1,4}|,\d\d?\b)?"
    r"|\.\d{1,2})(?!\d)"
)
_SCALE = r"(?:[kmb]\b|[ -](?:thousand|million|billion|millones|millon|mil)\b)?"
_FIGURE = rf"(?<!\d)(?<!\d[.,]){_DIGITS}{_SCALE}"
_NUMBER = rf"(?:{_FIGURE}|\b{_WORD}(?:[ -](?:{_WORD}|hundred|thousand|million)){{0,5}})"
_RANGE = rf"(?:(?P<low>{_FIGURE})(?: ?- ?| to | a ))?(?P<number>{_NUMBER})"
_PRICE = re.compile(rf"(?:\$|\busd) ?(?P<number>{_DIGITS}{_SCALE})(?:-(?P<high>{_FIGURE})(?![%/]))?", re.I)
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
    rf"(?P<number>{_FIGURE})[ -](?:(?:semester|quarter|business|calendar|working) )?"
    r"(?:units?|credits?|unidades|creditos|days?|dias|weeks?|semanas|hours?|horas|minutes?|months?|meses"
    r"|years?)\b",
    re.I,
)
_ANY = re.compile(_NUMBER, re.I)
_BARE = re.compile(_FIGURE, re.I)
_MONEY_LABEL = (
    r"\$|usd|dollar|cost|fee|price|amount|tuition|rate|total|award|fine|salary|charge|balance|maximum|minimum"
)


def stated(text: str) -> Iterator[Mention]:
    units = [(kind, pattern) for kind, unit, pattern in _UNITS if unit.search(text)]
    for kind, pattern in [("money", _PRICE), *units]:
        mentions = [mention(found, *_keys(kind, found)) for found in pattern.finditer(text)]
        yield from mentions
        text = blanked(text, mentions)


def stated_counts(text: str) -> Iterator[Mention]:
    """Units, days, grade point averages and long numbers such as codes. Any equal number supports them."""
    counts = [mention(found, ("number", _value(found["number"]))) for found in _COUNT.finditer(text)]
    yield from counts
    for found in _BARE.finditer(blanked(text, counts)):
        if re.search(r"\d{3}|\d\.\d", found[0]) and found[0] not in ("911", "988"):
            yield mention(found, ("number", _value(found[0])))


def implied(text: str, unread: str) -> Iterator[Key]:
    yield from (("number", _value(number)) for number in _ANY.findall(text))
    yield from (("number", Decimal(digits)) for digits in re.findall(r"\d{1,12}", text))
    yield from (
        ("number", Decimal(1)) for _ in re.findall(r"\b(?:an?|per|each) (?:hour|day|week|month|year)", text)
    )
    for kind, label in (("money", _MONEY_LABEL), ("percent", r"%|percent|pct|rate")):
        for cell in cells(unread, label):
            if _BARE.fullmatch(cell):
                yield (kind, _value(cell))
                if kind == "percent" and _value(cell) <= 1:
                    yield (kind, _value(cell) * 100)
    # Only money is written with a thousands separator and two decimals, or straight after "fee:".
    priced = rf"\d{{1,3}},\d{{3}}\.\d\d\b|(?:(?<=fee: )|(?<=cost: )|(?<=price: )|(?<=amount: )){_FIGURE}"
    yield from (("money", _value(number)) for number in re.findall(priced, unread, re.I))
    if re.search(r"\b(?:free|no (?:cost|charge|fee))\b", text, re.I):
        yield ("money", Decimal(0))
    if re.search(r"\bhalf\b(?!.time)", text, re.I):
        yield ("percent", Decimal(50))


def _keys(kind: str, found: re.Match[str]) -> list[Key]:
    values = [_value(number) for number in found.groupdict().values() if number]
    return [("money", value / 100) if kind == "cents" else (kind, value) for value in values]


def _value(number: str) -> Decimal:
    total = part = Decimal(0)
    for token in re.findall(r"[\d.,]+|[a-z]+", number.lower()):
        if token == "hundred":
            part *= 100
        elif token in _SCALES:
            total, part = total + part * _SCALES[token], Decimal(0)
        elif token[0].isalpha():
            part += _WORDS.get(token, 0)
        elif re.search(r",\d\d?$|^[1-9]\d{0,2}\.\d{3}$", token):  # as written in Spanish: 1.200,50
            part += Decimal(token.replace(".", "").replace(",", "."))
        else:
            part += Decimal(token.replace(",", ""))
    return total + part
