"""Comparing a student's words with a record's."""

import re
from collections.abc import Collection

from rapidfuzz import process
from rapidfuzz.distance import OSA

from campus.models.records import folded
from corpus.language.words import terms


def stems(*texts: str) -> frozenset[str]:
    return frozenset(terms(" ".join(texts)))


def words(text: str) -> list[str]:
    return folded(text.replace("|", " ")).split()


def respellings(word: str, known: Collection[str]) -> list[str]:
    """The word if it is known, or else the known words that are fewest slips of the finger from it."""
    if word in known:
        return [word]
    slips = 0 if len(word) < 4 or not word.isalpha() else 1 if len(word) < 8 else 2
    near = process.extract(word, list(known), scorer=OSA.distance, score_cutoff=slips, limit=5)
    nearest = [other for other, distance, _ in near if distance == near[0][1] and other[0] == word[0]]
    return [other for other in nearest if sorted(other) == sorted(word)] or nearest


def is_covered(stem: str, by: Collection[str]) -> bool:
    """Students clip words: `chem` is covered by `chemistri`."""
    return stem in by or (len(stem) >= 3 and stem.isalpha() and any(other.startswith(stem) for other in by))


def initials(name: str) -> str:
    """Of the name up to any comma or dash."""
    main = words(re.split(r"[,:(–]| - ", name)[0])
    return "".join(word[0] for word in main if word not in ("and", "of", "the", "in", "for"))


def spelt_out(text: str, name: str) -> str:
    """The text, with the initials of `name` replaced by it: `CS` for Computer Science."""
    short = initials(name)
    return " ".join(name if word == short and len(word) > 1 else word for word in words(text))
