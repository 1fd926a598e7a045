"""E-mail addresses and phone numbers."""

import re
from collections.abc import Iterator

from ..contacts import EMAIL, INTERNATIONAL, NATIONAL
from .base import Key, Mention, blanked, mention

# Pages lose the space between a label or a phone number and the address that follows it.
_GLUED_BEFORE = re.compile(
    r"^.*?(?:address|e-?mail(?:_outline)?|envelope|contact|\d{3}[-.]\d{4})[.-]?(?=[a-z])|^[.-]+", re.I
)
_GLUED_AFTER = re.compile(
    r"(?<=\.edu)(?:[a-zA-Z]+|\.[A-Z][a-z]+)$|(?:(?<=\.com)|(?<=\.org)|(?<=\.gov))\.?[A-Z][a-z]+$"
)
_PHONES = [
    re.compile(pattern)
    for pattern in (
        rf"(?!\+1)(?P<number>{INTERNATIONAL})",
        rf"(?<![\d$])(?:\+?1[ ./-]{{0,3}})?(?P<number>{NATIONAL})",
        r"(?<!\d)(?:1[-. ])?(?P<number>\(?[2-9]\d\d\)?[-. ]"
        r"(?=[\d-]{0,6}[A-Z])(?:[A-Z\d]-?){6}[A-Z\d])[A-Z]{0,4}\b",
        r"(?<![\d$-])(?P<number>[2-9]\d\d[-.]\d{4})(?![\d-])",
        r"(?i)\b(?:ext(?:ension)?\.?:? ?|x ?-?)(?P<number>\d{3,5})\b",
    )
]
_KEYPAD = str.maketrans("ABCDEFGHIJKLMNOPQRSTUVWXYZ", "22233344455566677778889999")


def stated(text: str) -> Iterator[Mention]:
    mentions = [mention(found, _address(*found[0].split("@"))) for found in EMAIL.finditer(text)]
    yield from mentions
    yield from _phones(blanked(text, mentions))


def implied(text: str) -> Iterator[Key]:
    spelt = re.sub(r" \(?at\)? (?=\w{1,40}(?:\.| \(?dot\)? )(?:edu|org|com|gov)\b)|\(at\)| @ ?|@ ", "@", text)
    for address in EMAIL.findall(re.sub(r" \(?dot\)? |\(dot\)", ".", spelt)):
        name, domain = address.split("@")
        yield from (_address(each, domain) for each in (name, _GLUED_BEFORE.sub("", name)))
    numbers = {str(key[1]) for found in _phones(text) for need in found.needs for key in need}
    areas = {number[:3] for number in numbers if len(number) == 10}
    for number in numbers:
        yield from (("phone", number[-length:]) for length in (4, 5, 7, 10))
        if len(number) == 7:
            yield from (("phone", area + number) for area in areas)


def _address(name: str, domain: str) -> Key:
    return ("email", f"{name}@{_GLUED_AFTER.sub('', domain)}".lower())


def _phones(text: str) -> Iterator[Mention]:
    for pattern in _PHONES:
        mentions = [
            mention(found, ("phone", re.sub(r"\D", "", found["number"].translate(_KEYPAD))))
            for found in pattern.finditer(text)
        ]
        yield from mentions
        text = blanked(text, mentions)
