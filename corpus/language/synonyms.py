"""Wordings that mean the same on any campus."""

import re
from functools import cache
from pathlib import Path

from tantivy import Filter, TextAnalyzerBuilder, Tokenizer

from .analysing import analysed
from .words import any_of, lines_of

_STEMMER = TextAnalyzerBuilder(Tokenizer.whitespace()).filter(Filter.stemmer("english")).build()


def stemmed(text: str) -> str:
    return " ".join(analysed(_STEMMER, text))


def in_one_wording(text: str) -> list[str]:
    """The stems of folded text, with the first of each set of synonyms standing for the rest."""
    wordings, standing_for = _synonyms()
    return wordings.sub(lambda found: standing_for[found[0]], stemmed(text)).split()


@cache
def synonym_rows() -> list[list[str]]:
    return [line.split(", ") for line in lines_of(Path(__file__).with_name("lists") / "synonyms.txt")]


@cache
def _synonyms() -> tuple[re.Pattern[str], dict[str, str]]:
    rows = [[stemmed(wording) for wording in row] for row in synonym_rows()]
    standing_for = {wording: row[0].replace(" ", "") for row in rows for wording in row}
    return any_of(*sorted(standing_for, key=len, reverse=True)), standing_for
