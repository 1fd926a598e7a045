"""Course codes."""

import re

SUBJECT = r"[A-Z][A-Z&]{1,6}"
NUMBER = r"\d{1,5}[A-Z]{0,3}(?![a-z\d])"
CODE = rf"{SUBJECT}(?: [A-Z]{{1,3}}(?= \d))?[ -]?{NUMBER}"
"""As pages print one. Add `re.IGNORECASE` for a field that can hold nothing else."""
# Laws, rooms, years and standards are numbered like courses.
NOT_A_SUBJECT = re.compile(
    r"(?:AB|SB|EO|AY|FY|ISO|FALL|SPRING|SUMMER|WINTER|ROOM|RM|BLDG|COVID|STEP|YEAR|WEEK|AREA|GE AREA|FORM"
    r"|TITLE|PART|TOP|GPA|FAFSA|AND|OR|OF|TO|THE|IN)\b"
)
TYPED = re.compile(r"(?i)\b(?:([a-z][a-z&]{0,7})[ _-]{0,2})?(\d{1,5}(?:-\d{3}\b)?[a-z]{0,2})\b(?!%|:\d)")
"""Any number that a student may mean as a course, with the word before it. Only a catalog can tell."""

_PRINTED = re.compile(rf"\b{SUBJECT}[ -]?(?=\d{{3}}){NUMBER}(?![-.,/]\d\d\b)")
_JOINED = re.compile(r"(?<![\w@./-])([A-Za-z]{2,5})-?(\d{3,4}[A-Za-z]?)(?![\w@])")
_SEPARATED = re.compile(r"([A-Z][A-Z&/ ]*?)[ ._-]*(\d[\dA-Z.]*)")
_NUMBERED = re.compile(r"(\d{2})[- ]?(\d{3})")


def find_codes(text: str) -> list[str]:
    """The codes in running text that are sure without a catalog: capitals, then three digits or more."""
    return [normalise_code(code) for code in _PRINTED.findall(text) if not NOT_A_SUBJECT.match(code)]


def normalise_code(code: str) -> str:
    """`cs-1400` and `CS1400` become `CS 1400`; `15-112` becomes `15112`."""
    code = " ".join(code.upper().split()).rstrip(".")
    if parts := _SEPARATED.fullmatch(code[:40]):
        return f"{parts[1].strip()} {parts[2]}"
    if parts := _NUMBERED.fullmatch(code):
        return parts[1] + parts[2]
    return code


def with_spaced_codes(text: str) -> str:
    """Spell course codes one way, so that the models too read them alike."""
    return _JOINED.sub(lambda code: f"{code[1]} {code[2]}", text)
