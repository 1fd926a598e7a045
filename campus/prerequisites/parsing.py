"""Prerequisite text to a tree."""

import re

from campus.codes import normalise_code

from .tree import Requirement, Take, Unclear, all_of, any_of

CODE = r"[A-Z]{2,5} ?\d{1,4}[A-Z]{0,2}"


def parse(text: str, corequisites: str = "") -> Requirement:
    parts = [_clause(part.strip(" .")) for part in text.split("; and ") if part.strip(" .")]
    return all_of([*parts, Unclear(corequisites)] if corequisites else parts)


def _clause(text: str) -> Requirement:
    codes = tuple(map(normalise_code, re.findall(CODE, text)))
    for word, join in (("and", all_of), ("or", any_of)):
        if re.fullmatch(rf"{CODE}(?: +{word} +{CODE})*", text):
            return join(map(Take, codes))
    return Unclear(text, codes)
