"""Which kind of fact a question asks for, and which kinds a text holds."""

import re
from enum import IntFlag, auto
from functools import lru_cache

from .amounts import CURRENCY
from .contacts import EMAIL_HINT, PHONE_HINT
from .dates import DATE_HINT
from .times import TIME_HINT
from .words import terms


class Fact(IntFlag):
    """The keyword index stores these bits, so a change here needs a new `index.FORMAT`."""

    PHONE = auto()
    EMAIL = auto()
    MONEY = auto()
    DATE = auto()
    TIME = auto()
    """A time of day."""
    PLACE = auto()
    QUANTITY = auto()


_SPELT_NUMBER = r"(?:one|two|three|four|five|six|seven|eight|nine|ten|twelve)"
_MEASURE = r"[ -](?:\w++ )?(?:unit|credit|hour|day|week|month|year|minute|semester|quarter)"

_ASKED = {
    Fact.PHONE: r"\b(phone|call|number)\b",
    Fact.EMAIL: r"\b(e-?mail|contact|who do|who should|who can)\b",
    Fact.MONEY: r"\b(how much|costs?|price|fees?|pay)\b",
    Fact.DATE: r"\b(when|deadline|what (day|date)s?|due|last day)\b",
    Fact.TIME: r"\b(when|what times?|(?<!many )hours|how late)\b",
    Fact.PLACE: r"\b(where|room|locat\w+)\b",
    Fact.QUANTITY: r"\b(how (many|long|soon)|gpa|score|percent\w*|units|min|max|minimum|maximum|limit)\b",
}
# Indexing runs these over every chunk, in lower case. A pattern that opens with one fixed choice of
# characters is several times quicker than a full recogniser.
_WRITTEN = {
    Fact.PHONE: [PHONE_HINT],
    Fact.EMAIL: [EMAIL_HINT],
    Fact.MONEY: [rf"{CURRENCY} ?\d", r" (?:is free|are free|free of charge|free to|no cost|no charge)\b"],
    Fact.DATE: [r"/(?<=\d/)\d", DATE_HINT, r" (?:day|week)s? (?:of|before|prior|after|following)\b"],
    Fact.TIME: [TIME_HINT],
    Fact.PLACE: [r" (?:building|bldg|room|suite|floor|hall|lot)\b", r"-(?<=\d-)(?<!\d{3}-)\d{3,4}\b"],
    Fact.QUANTITY: [rf"[0-9](?:\.\d| ?%|\)?{_MEASURE})", rf" {_SPELT_NUMBER}{_MEASURE}"],
}
_ONLY_A_PRICE = re.compile(r"\bhow much (?:is|are|does|do(?! i)|for)\b", re.IGNORECASE)
_ONLY_A_NUMBER = re.compile(r"\bhow many\b(?P<counted>(?: (?!(?:do|does|is|are|can)\b)\w+){0,2})", re.I)
_ONLY_A_DURATION = re.compile(r"\bhow long\b.{0,80}\btakes?\b", re.IGNORECASE)
_DURATION = re.compile(r"\b(?:minute|hour|day|week|month|year|semester|quarter)s?\b|\bimmediate", re.I)
# Campuses count the same thing in any of these.
_COURSEWORK = frozenset(terms("units credits hours classes courses"))
_FREE = re.compile(
    r"\b(?:free|no (?:\w+ )?(?:cost|charge|fee))\b|\d ?(?:%|percent|cents|dollars)", re.IGNORECASE
)
_ASKING = {fact: re.compile(pattern) for fact, pattern in _ASKED.items()}
_HOLDING = [(fact, re.compile(pattern)) for fact, patterns in _WRITTEN.items() for pattern in patterns]


def asked(question: str) -> Fact:
    return Fact(sum(fact for fact, pattern in _ASKING.items() if pattern.search(question.lower())))


def is_left_unanswered(question: str, passage: str) -> bool:
    """Whether the question can only want a sum, a duration or a count, and the passage has none."""
    if _ONLY_A_PRICE.search(question):
        return not _FREE.search(passage) and Fact.MONEY not in held(passage)
    if _ONLY_A_DURATION.search(question):
        return not _DURATION.search(passage)
    if not (asking := _ONLY_A_NUMBER.search(question)):
        return False
    counted = set(terms(asking["counted"]))
    counted |= _COURSEWORK if counted & _COURSEWORK else set()
    has_a_number = re.search(rf"\d|\b{_SPELT_NUMBER}\b", passage, re.IGNORECASE)
    return not has_a_number or bool(counted and counted.isdisjoint(terms(passage)))


@lru_cache(maxsize=512)
def held(passage: str) -> Fact:
    text = f" {passage}".lower().replace("\n", " ")
    return Fact(sum({fact for fact, pattern in _HOLDING if pattern.search(text)}))


def match(asked_for: int, holds: int) -> float:
    """1 if any kind that was asked for is held."""
    return float(bool(int(asked_for) & int(holds)))
