"""Text reduced to one spelling, so that patterns need not list the variants."""

import re
import unicodedata

_INVISIBLE = re.compile("[\u0300-\u036f\u00ad\u200b-\u200f\u2060\ufeff\0]")
_APOSTROPHE = re.compile("['’‘`´]")
_WORD = re.compile(r"[^\W_]+")


def unaccented(text: str) -> str:
    return _INVISIBLE.sub("", unicodedata.normalize("NFKD", text.encode(errors="replace").decode()))


def words(text: str) -> list[str]:
    """Lower-case words without accents or apostrophes: "I can't" gives "i", "cant"."""
    return _WORD.findall(unaccented(_APOSTROPHE.sub("", text)).lower())


def folded(text: str) -> str:
    return " ".join(words(text))


def any_of(*patterns: str) -> re.Pattern[str]:
    """Matches any of these as whole words of folded text."""
    return re.compile(rf"\b(?:{'|'.join(patterns)})\b")


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())
