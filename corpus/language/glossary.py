"""Word lists that turn a student's wording into the site's.

A line reads `form, other form = replacement`, or has `+` where the words are added and the form stays.
"""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from .words import lines_of, unaccented

LISTS = Path(__file__).with_name("lists")
LONGEST_PHRASE = 5
# An address, a number or a contraction is one token, so that no part of it is rewritten.
TOKEN = re.compile(r"[$]?\w+(?:[@./:'’&-]\w+)*|[^\w\s]")


def fold(text: str) -> str:
    return (text if text.isascii() else unaccented(text)).lower()


class Glossary:
    def __init__(self, entries: Iterable[tuple[str, str, bool]]) -> None:
        self.entries = {tuple(TOKEN.findall(fold(form))): (words, adds) for form, words, adds in entries}

    def match(self, folded: list[str], start: int) -> tuple[int, str, bool] | None:
        """The longest form at this place: its length, its words, and whether they are added."""
        for length in range(min(LONGEST_PHRASE, len(folded) - start), 0, -1):
            if entry := self.entries.get(tuple(folded[start : start + length])):
                return length, *entry
        return None

    def occurs_in(self, text: str) -> bool:
        folded = TOKEN.findall(fold(text))
        return any(self.match(folded, start) for start in range(len(folded)))

    def apply(self, text: str) -> tuple[str, list[str]]:
        """The text with its replacements made, and the words to add."""
        tokens = list(TOKEN.finditer(text))
        folded = [fold(token[0]) for token in tokens]
        pieces, added, done, n = [], [], 0, 0
        while n < len(tokens):
            length, words, adds = self.match(folded, n) or (1, "", True)
            if not adds:
                pieces += [text[done : tokens[n].start()], words]
                done = tokens[n + length - 1].end()
            elif words:
                added.append(words)
            n += length
        return " ".join("".join([*pieces, text[done:]]).split()), added


@cache
def shipped(name: str) -> Glossary:
    rows = (re.split(r" ([=+]) ?", line, maxsplit=1) for line in lines_of(LISTS / f"{name}.txt"))
    return Glossary((form, words, sign == "+") for forms, sign, words in rows for form in forms.split(", "))
