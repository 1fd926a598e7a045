"""Numbers in figures and in words, and sums of money."""

import re
from decimal import Decimal

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen",
    "cero uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince",
)
_TENS = (
    "twenty thirty forty fifty sixty seventy eighty ninety",
    "veinte treinta cuarenta cincuenta sesenta setenta ochenta noventa cien",
)
NUMBER_WORDS = {word: n for names in _SMALL for n, word in enumerate(names.split())}
NUMBER_WORDS |= {word: 10 * n for names in _TENS for n, word in enumerate(names.split(), 2)}
_SCALES = {"hundred": 100, "k": 1000, "thousand": 1000, "mil": 1000}
_SCALES |= dict.fromkeys(("m", "million", "millon", "millones"), 10**6) | {"b": 10**9, "billion": 10**9}

_WORD = rf"(?:{'|'.join(NUMBER_WORDS)})\b"
_DIGITS = (
    r"(?:\d{1,3}(?:,\d{3}){1,4}(?:\.\d{1,4})?|\d{1,3}(?:\.\d{3}){1,4},\d\d|\d{1,12}(?:\.\d{1,4}|,\d\d?\b)?"
    r"|\.\d{1,2})(?!\d)"
)
_SCALE = r"(?:[kmb]\b|[ -](?:thousand|million|billion|millones|millon|mil)\b)?"
FIGURE = rf"(?<!\d)(?<!\d[.,]){_DIGITS}{_SCALE}"
NUMBER = rf"(?:{FIGURE}|\b{_WORD}(?:[ -](?:{_WORD}|hundred|thousand|million)){{0,5}})"
CURRENCY = r"[$£€]"
SUM = rf"{CURRENCY} ?{_DIGITS}{_SCALE}"
PRICE = re.compile(
    rf"(?:{CURRENCY}|\busd) ?(?P<number>{_DIGITS}{_SCALE})(?:-(?P<high>{FIGURE})(?![%/]))?", re.IGNORECASE
)


def prices(text: str) -> list[Decimal]:
    """Every sum of money, in order, with both ends of a range."""
    return [value_of(number) for found in PRICE.finditer(text) for number in found.groups() if number]


def value_of(number: str) -> Decimal:
    total = part = Decimal(0)
    for token in re.findall(r"[\d.,]+|[a-z]+", number.lower()):
        if token == "hundred":
            part *= 100
        elif token in _SCALES:
            total, part = total + part * _SCALES[token], Decimal(0)
        elif token[0].isalpha():
            part += NUMBER_WORDS.get(token, 0)
        elif re.search(r",\d\d?$|^[1-9]\d{0,2}\.\d{3}$", token):  # as written in Spanish: 1.200,50
            part += Decimal(token.replace(".", "").replace(",", "."))
        else:
            part += Decimal(token.replace(",", ""))
    return total + part
