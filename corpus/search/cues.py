"""What kind of fact a question asks for, for whom and for when, and the same of a passage."""

import re
from functools import lru_cache

from django.utils import timezone

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*+"
_SPELT_NUMBER = r"(?:one|two|three|four|five|six|seven|eight|nine|ten|twelve)"
_MEASURE = r"[ -](?:\w++ )?(?:unit|credit|hour|day|week|month|year|minute|semester|quarter)"

# By kind: how it is asked for, and the ways it is written, in lower case. Indexing runs the latter over
# every chunk, and a pattern that opens with one fixed choice of characters is several times quicker.
_KINDS = {
    "phone": (r"\b(phone|call|number)\b", [r"[0-9][0-9][0-9][-. ]\d{4}\b"]),
    "email": (r"\b(e-?mail|contact|who do|who should|who can)\b", [r"@\w+\.\w"]),
    "money": (
        r"\b(how much|costs?|price|fees?|pay)\b",
        [r"[$£€] ?\d", r" (?:is free|are free|free of charge|free to|no cost|no charge)\b"],
    ),
    "time": (
        r"\b(when|deadline|what (day|time|date)s?|due|hours|how late|last day)\b",
        [r"[0-9](?: ?[ap]\.?m\b|:\d\d|/\d)", rf" {_MONTH}\.? \d"],
    ),
    "place": (
        r"\b(where|room|locat\w+)\b",
        [r" (?:building|bldg|room|floor|hall|lot)\b", r"-(?<=\d-)(?<!\d{3}-)\d{3,4}\b"],
    ),
    "quantity": (
        r"\b(how (many|long|soon)|gpa|score|percent\w*|units|min|max|minimum|maximum|limit)\b",
        [rf"[0-9](?:\.\d| ?%|\)?{_MEASURE})", rf" {_SPELT_NUMBER}{_MEASURE}"],
    ),
}
_ASKED = [[re.compile(asked)] for asked, _ in _KINDS.values()]
_WRITTEN = [list(map(re.compile, written)) for _, written in _KINDS.values()]
# Whom a page is for, beside undergraduates in a regular term: as pages name them, and as they may say it.
_AUDIENCES = [
    (
        r"(?<!under)graduate(?!s\b)|gradstud|master|\bmba\b",
        r"(?<!under)grad(uate)?\b|master|\bm[bsp]\w{0,2}\b|thesis",
    ),
    (r"doctora|\bph\.?d", r"doctora|\b(ph|ed)\.?d"),
    (r"credential", r"credential|teach"),
    (r"international", r"international|visa|\b[fj]-?1\b|abroad|overseas|\b(opt|cpt|toefl|ielts)\b"),
    (r"veteran|military", r"veteran|military|\b(va|gi|duty|army|navy)\b"),
    (r"summer|winter", r"summer|winter"),
    (r"employee|\bhr\b|human-resources|payroll|faculty-affairs", r"employ|staff|faculty|\b(job|work|hr|pay)"),
]
_FOR = [[re.compile(page)] for page, _ in _AUDIENCES]
_FROM = [[re.compile(asker)] for _, asker in _AUDIENCES]
# After capitals the number is a course's, as in BIO 2010.
_YEAR = re.compile(r"20(?<!\d20)(?<![A-Z]{2} 20)([0-4]\d)(?:[-–/](?:20)?([0-4]\d))?(?!\d)")


def asked(question: str) -> int:
    """The kinds as bits, to compare with `held`."""
    return _bits(_ASKED, question)


def held(passage: str) -> int:
    return _bits(_WRITTEN, passage)


def match(asked_for: int, holds: int) -> float:
    return (asked_for & holds).bit_count() / asked_for.bit_count() if asked_for else 0.0


@lru_cache(maxsize=20_000)
def written_for(address: str) -> int:
    """The special audiences as bits, to compare with `asked_as`."""
    return _bits(_FOR, address)


def asked_as(question: str) -> int:
    return _bits(_FROM, question)


def years_old(year: int) -> int:
    """How far behind a named year is, within the range that matters. Next year counts as newest."""
    return min(max(timezone.now().year - year, -1), 3) if year else 0


def latest_year(text: str) -> int:
    """The latest year that the first line (a passage's title and headings) names, or 0."""
    spans = _YEAR.findall(text.partition("\n")[0])
    return max((2000 + int(first) + (int(last or 0) == int(first) + 1) for first, last in spans), default=0)


def _bits(kinds: list[list[re.Pattern[str]]], text: str) -> int:
    text, bits = f" {text}".lower().replace("\n", " "), 0
    for n, patterns in enumerate(kinds):
        for pattern in patterns:
            if pattern.search(text):
                bits |= 1 << n
                break
    return bits
