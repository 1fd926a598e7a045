"""Course codes and term names, spelt one way."""

import re

_SEPARATED = re.compile(r"([A-Z][A-Z&/ ]*?)[ ._-]*(\d[\dA-Z.]*)")
_NUMBERED = re.compile(r"(\d{2})[- ]?(\d{3})")
_SEASON = r"(?P<season>fall|autumn|winter|spring|summer)"
_FILLER = r"[\s,_-]{0,3}(?:(?:semester|quarter|term|session|intersession)[\s,]{1,3})?(?:of )?"
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_TERMS = [
    re.compile(rf"\b{_SEASON}{_FILLER}{_YEAR}(?!\d)", re.IGNORECASE),
    re.compile(rf"\b{_YEAR}[\s_-]{{0,3}}{_SEASON}\b", re.IGNORECASE),
]
_SEASON_CODES = {"FA": "Fall", "WI": "Winter", "SP": "Spring", "SU": "Summer"}
_CODED_TERM = re.compile(
    r"(?:20)?(?P<year>\d\d)[ /-]?(?P<season>FA|WI|SP|SU)|(?P<first>FA|WI|SP|SU)[ /-]?(?:20)?(?P<last>\d\d)"
)


def normalise_code(code: str) -> str:
    """`cs-1400` and `CS1400` become `CS 1400`; `15-112` becomes `15112`."""
    code = " ".join(code.upper().split()).rstrip(".")
    if parts := _SEPARATED.fullmatch(code[:40]):
        return f"{parts[1].strip()} {parts[2]}"
    if parts := _NUMBERED.fullmatch(code):
        return parts[1] + parts[2]
    return code


def find_term(text: str) -> str:
    """The first term that the text names, as `Fall 2026`, or else an empty string."""
    found = next(filter(None, (pattern.search(text) for pattern in _TERMS)), None)
    return f"{found['season'].title().replace('Autumn', 'Fall')} {found['year']}" if found else ""


def normalise_term(term: str) -> str:
    """`FALL Semester 2022` and `22/FA` become `Fall 2022`. A name that says more is kept."""
    term = " ".join(term.split())
    if coded := _CODED_TERM.fullmatch(term.upper()):
        season, year = coded["season"] or coded["first"], coded["year"] or coded["last"]
        return f"{_SEASON_CODES[season]} 20{year}"
    bare = re.sub(r"(?i) (semester|quarter|term)$", "", term)
    return find_term(term) if any(pattern.fullmatch(bare) for pattern in _TERMS) else term
