"""Word-for-word Spanish to English: clumsy to read, but it holds the words that pages and models know."""

import re
from collections.abc import Callable
from functools import cache

from tantivy import Filter, TextAnalyzerBuilder, Tokenizer

from .analysing import analysed
from .glossary import LISTS, TOKEN, fold, shipped
from .words import STOP_WORDS

GLOSSARY = LISTS / "spanish.txt"
SHORTEST_STEM = 3
_STEMMER = TextAnalyzerBuilder(Tokenizer.raw()).filter(Filter.stemmer("spanish")).build()
# A pronoun written onto its verb, as in "golpearme".
_ATTACHED = re.compile(r"(\w{2,}(?:[aei]r|ndo))(me|se|nos|l[aeo]s?)")
_PRONOUNS = {"me": " me", "nos": " us"}
_COGNATE_ENDINGS = (
    (r"cion(es)?$", "tion"),
    (r"dad(es)?$", "ty"),
    (r"ncias?$", "nce"),
    (r"ic[oa]s?$", "ic"),
    (r"iv[oa]s?$", "ive"),
    (r"ri[oa]s?$", "ry"),
    (r"ias?$", "y"),
    (r"[oa]s?$", ""),
    (r"[oa]s?$", "e"),
)


def in_english(text: str, is_english: Callable[[str], bool] = lambda word: False) -> str:
    """`is_english` settles cognates and names, such as by whether the pages use the word."""
    glossary, tokens = shipped("spanish"), [token for token in TOKEN.findall(text) if token not in "¿¡"]
    folded = [fold(token) for token in tokens]
    english, n = [], 0
    while n < len(tokens):
        length, words, _ = glossary.match(folded, n) or (1, _unlisted(tokens[n], n > 0, is_english), False)
        english.append(words)
        n += length
    return re.sub(r" (?=[,.?!])", "", " ".join(filter(None, english)))


def listed(word: str) -> str | None:
    """The glossary's English for a folded word."""
    entry = shipped("spanish").entries.get((word,))
    return entry[0] if entry else None


def _unlisted(word: str, mid_sentence: bool, is_english: Callable[[str], bool]) -> str:
    if not word.isalpha() or (mid_sentence and word[0].isupper()):
        return word
    singular = re.sub(r"s$", "", fold(word))
    for form in (singular, re.sub(r"e$", "", singular), re.sub(r"a$", "o", singular)):
        if (english := listed(form)) is not None:
            return english
    attached = _ATTACHED.fullmatch(word.lower())
    verb, pronoun = (attached[1], _PRONOUNS.get(attached[2], "")) if attached else (word, "")
    if by_stem := _by_stem().get(_stem(verb)):
        return by_stem + pronoun
    cognates = (re.sub(ending, english, fold(word)) for ending, english in _COGNATE_ENDINGS)
    return next(filter(is_english, [fold(word), *cognates]), word)


def _stem(word: str) -> str:
    return fold(analysed(_STEMMER, word.lower())[0])


@cache
def _by_stem() -> dict[str, str]:
    """Where forms share a stem, the first in the glossary decides."""
    single = [(form[0], words) for form, (words, _) in shipped("spanish").entries.items() if len(form) == 1]
    stems = [(_stem(form), words) for form, words in single if len(form) > 3 and words not in STOP_WORDS]
    return {stem: words for stem, words in reversed(stems) if len(stem) >= SHORTEST_STEM}
