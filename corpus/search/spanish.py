"""Word-for-word Spanish to English: clumsy to read, but it holds the words that the pages use."""

import re
from collections.abc import Callable
from functools import cache

from tantivy import Filter, TextAnalyzerBuilder, Tokenizer

from .glossary import TOKEN, fold, shipped

_STEMMER = TextAnalyzerBuilder(Tokenizer.raw()).filter(Filter.stemmer("spanish")).build()
SPANISH_MARKERS = frozenset(
    """al como con cual cuales cuando cuanta cuantas cuanto cuantos cuesta del donde el en es esta
    estoy hago hay la las los mi mis necesito para pero por puede puedo que quien quiero se si soy
    su tengo tiene un una y de""".split()
)
ENGLISH_MARKERS = frozenset(
    "and are at can do does for from how i in is it my of on the to what when where who with".split()
)
COGNATE_ENDINGS = (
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


def is_spanish(text: str) -> bool:
    words = set(re.findall(r"\w+", fold(text)))
    marks = len(words & SPANISH_MARKERS) + 2 * ("¿" in text) + bool(re.search("[ñáéíóú]", text))
    return marks >= 2 and marks > len(words & ENGLISH_MARKERS)


def to_english(text: str, on_site: Callable[[str], bool]) -> str:
    """`on_site` says whether the pages use a word, which settles cognates and names."""
    glossary, tokens = shipped("spanish"), [token for token in TOKEN.findall(text) if token not in "¿¡"]
    folded = [fold(token) for token in tokens]
    english, n = [], 0
    while n < len(tokens):
        length, words, _ = glossary.match(folded, n) or (1, _unlisted(tokens[n], n > 0, on_site), False)
        english.append(words)
        n += length
    return re.sub(r" (?=[,.?!])", "", " ".join(filter(None, english)))


def _unlisted(word: str, mid_sentence: bool, on_site: Callable[[str], bool]) -> str:
    if not word.isalpha() or (mid_sentence and word[0].isupper()):
        return word
    singular = re.sub(r"s$", "", fold(word))
    for form in (singular, re.sub(r"e$", "", singular), re.sub(r"a$", "o", singular)):
        if entry := shipped("spanish").entries.get((form,)):
            return entry[0]
    if by_stem := _by_stem().get(_stem(word)):
        return by_stem
    cognates = (re.sub(ending, english, fold(word)) for ending, english in COGNATE_ENDINGS)
    return next(filter(on_site, [fold(word), *cognates]), word)


def _stem(word: str) -> str:
    return fold(_STEMMER.analyze(word.lower())[0])


@cache
def _by_stem() -> dict[str, str]:
    """Where forms share a stem, the first in the glossary decides."""
    single = [(form[0], words) for form, (words, _) in shipped("spanish").entries.items() if len(form) == 1]
    return {
        _stem(form): words
        for form, words in reversed(single)
        if len(form) > 3 and form not in SPANISH_MARKERS
    }
