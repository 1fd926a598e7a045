"""Rooms, buildings and course codes."""

import re
from collections.abc import Iterator

from ..courses import NOT_A_SUBJECT, NUMBER, SUBJECT
from .base import Key, Mention, blanked, cells, mention

_ID = r"(?:[A-Z]{1,2}-?)?\d{1,4}(?:-?[A-Z](?![A-Za-z]))?(?!\d)"
_LABEL = r"(?:\.|:|\.:)? ?(?:(?i:number|no\.|numero) ?)?#? ?"
_BUILDING = re.compile(
    rf"(?i:building|bldg|bld|edificio)s?{_LABEL}\(?(?P<building>{_ID})(?: ?- ?(?P<room>{_ID}))?"
)
_ROOM = re.compile(
    rf"(?:(?i:rooms?|suite|\brm|\bste|\bsalon|\bsala|\baula)|(?i:office|oficina)(?!\.)){_LABEL}"
    rf"(?:(?P<building>\d{{1,3}}[A-Z]?) ?- ?)?(?P<room>{_ID})(?![%:]\d)"
)
_PAIR = re.compile(rf"(?<![\dA-Z.,-])(?P<building>\d{{1,3}}[A-Z]?)-(?P<room>{_ID})(?![\d-]|[.,]\d)")
_NUMBER = rf"{NUMBER}\b(?![.,]\d)"
_COURSE = re.compile(
    rf"\b(?P<subject>{SUBJECT})[ -]?(?P<numbers>{_NUMBER}(?:(?: ?/ ?|,? (?:and|or|y|o|&) "
    rf"|, )(?=\d{{3}}){_NUMBER}){{0,12}})"
)


def stated(text: str) -> Iterator[Mention]:
    for pattern in (_BUILDING, _ROOM):
        places = [mention(found, *_places(found)) for found in pattern.finditer(text)]
        yield from places
        text = blanked(text, places)
    courses = [
        mention(found, *[("course", found["subject"], n) for n in re.findall(_NUMBER, found["numbers"])])
        for found in _COURSE.finditer(text)
        if not NOT_A_SUBJECT.match(found["subject"])
        and not re.match(r"20\d\d-\d", text[found.start("numbers") :][:6])
    ]
    yield from courses
    for found in _PAIR.finditer(blanked(text, courses)):
        # "8-114" is a room or a range of numbers, and a source may have it as either.
        if len(found["room"]) >= 3 and not found["room"].endswith("00"):
            either = [frozenset([key, ("bare", key[1])]) for key in _places(found)]
            yield Mention(*found.span(), tuple(either))


def implied(text: str, unread: str) -> Iterator[Key]:
    """`unread` is the text without any fact that was read, so its numbers belong to nothing else."""
    for found in _PAIR.finditer(unread):
        yield from _places(found)
    bare = {_plain(number) for number in re.findall(rf"(?<![\w.,]){_ID}", unread)}
    yield from (("bare", number) for number in bare)
    for kind, label in (
        ("room", "room|office|location|where|place"),
        ("building", "building|bldg|location|number|code"),
    ):
        yield from ((kind, _plain(each)) for cell in cells(unread, label) for each in re.findall(_ID, cell))
    # A room often follows its building's name or initials, and a building's number stands in brackets.
    yield from (
        ("room", _plain(room))
        for room in re.findall(rf"[A-Z][A-Za-z]{{1,20}},? #?(?=\w?\d{{3}})({_ID})", text)
    )
    yield from (("building", _plain(number)) for number in re.findall(rf"[a-z] \(#?({_ID})\)", text))
    for subject, number in re.findall(rf"\b({SUBJECT})[ -]?({NUMBER})", text, re.I):
        yield ("course", subject.upper(), number.upper())
    for subject, number, lab in re.findall(rf"\b({SUBJECT}) ?(\d{{1,5}}) ?/ ?([A-Z])\b", text):
        yield ("course", subject, number + lab)
    # The subject may stand apart from its number: in another cell, or as in "a TOEFL score of 70".
    for found in re.finditer(rf"\b{SUBJECT}\b(?![ -]?\d)", text):
        nearby = re.findall(rf"\b{_NUMBER}", re.split(rf"\n|\b{SUBJECT} ?\d", text[found.end() :][:60])[0])
        yield from (("course", found[0], number) for number in nearby)


def _plain(number: str) -> str:
    return number.replace("-", "").lstrip("0")


def _places(found: re.Match[str]) -> list[Key]:
    return [(kind, _plain(number)) for kind, number in found.groupdict().items() if number]
