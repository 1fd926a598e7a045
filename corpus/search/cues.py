"""For whom and for when a question asks, and the same of a passage."""

import re
from functools import lru_cache

from django.utils import timezone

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


@lru_cache(maxsize=20_000)
def written_for(address: str) -> int:
    """The special audiences as bits, to compare with `asked_as`."""
    return _bits(_FOR, address)


def asked_as(question: str) -> int:
    return _bits(_FROM, question)


def years_old(year: int) -> int:
    """How far behind a named year is, within the range that matters. Next year counts as newest."""
    return min(max(timezone.now().year - year, -1), 3) if year else 0


def _bits(kinds: list[list[re.Pattern[str]]], text: str) -> int:
    text, bits = f" {text}".lower().replace("\n", " "), 0
    for n, patterns in enumerate(kinds):
        for pattern in patterns:
            if pattern.search(text):
                bits |= 1 << n
                break
    return bits
