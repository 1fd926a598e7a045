"""Spanish put into English word by word, since the embedder knows only English."""

import re
from functools import cache
from pathlib import Path

from tantivy import Filter, TextAnalyzerBuilder, Tokenizer

from .words import folded, lines_of, word_set, words

GLOSSARY = Path(__file__).with_name("spanish.txt")
LONGEST_PHRASE = 4
SHORTEST_STEM = 4
_STEMMER = TextAnalyzerBuilder(Tokenizer.raw()).filter(Filter.stemmer("spanish")).build()
# A pronoun written onto its verb, as in "violarme".
_ATTACHED = re.compile(r"(\w{2,}(?:[aei]r|ndo))(me|se|nos|l[aeo]s?)")
_ALSO_ENGLISH = word_set(
    """auto dame dice dime final funeral grave ideas llama llamas machete pared primo prima roomie senor solo
    tome"""
)
_PRONOUNS = {"me": "me", "nos": "us", "se": "himself", "la": "her", "lo": "him"}


def in_english(text: str) -> str:
    said, english = words(text), []
    while said:
        phrases = ("_".join(said[:length]) for length in range(LONGEST_PHRASE, 1, -1))
        first = next((phrase for phrase in phrases if phrase in _glossary()), said[0])
        english.append(_translated(first))
        del said[: first.count("_") + 1]
    return folded(" ".join(english))


def is_listed(word: str) -> bool:
    return len(word) > 3 and word in _glossary() and word not in _ALSO_ENGLISH


def _translated(word: str) -> str:
    if word in _glossary():
        return _glossary()[word]
    attached = _ATTACHED.fullmatch(word)
    verb, pronoun = (attached[1], _PRONOUNS.get(attached[2], "")) if attached else (word, "")
    known = _by_stem().get(_stem(verb))
    return f"{known} {pronoun}" if known else word


def _stem(word: str) -> str:
    return _STEMMER.analyze(word)[0]


@cache
def _glossary() -> dict[str, str]:
    rows = [line.split() for line in lines_of(GLOSSARY)]
    return {spanish: row[-1] for row in rows for spanish in row[:-1]}


@cache
def _by_stem() -> dict[str, str]:
    """Where words share a stem, the first in the glossary decides."""
    stems = [(_stem(spanish), english) for spanish, english in _glossary().items() if "_" not in spanish]
    return {stem: english for stem, english in reversed(stems) if len(stem) >= SHORTEST_STEM}
