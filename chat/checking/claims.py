"""Tells a sentence that claims something from one that does not, and how much of it a source says."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from corpus.language.detection import detect
from corpus.language.spanish import in_english
from corpus.language.synonyms import in_one_wording
from corpus.language.words import CONVERSATIONAL, STOP_WORDS, any_of, folded, words

_LIGHT = (
    f"{' '.join(STOP_WORDS)} {CONVERSATIONAL} youll youre youd ill ive per all each every must during through"
)
_PLEASANT = """good great news question hope help helpful glad happy welcome luck sorry unfortunately sure let
    else other more further feel ask here heres found short answer quick anytime problem"""
_YES_OR_NO = any_of("yes|yeah|yep|no(?! problem)|nope|not|never|(?:ca|do|does|is|wo)nt|cannot|can|si")
_NOT_FOUND = any_of(
    r"i (?:\w+ )?(?:cant|cannot|(?:did|could|do|have|was|am)(?:nt| not))(?: able to)?"
    r" (?:find|found|see|have|know|tell|confirm)",
    r"i found (?:no|nothing)|im not sure",
    r"(?:pages?|results?|sources?|site|records?) (?:\w+ ){0,3}(?:dont|doesnt|do not|does not)"
    r" (?:\w+ )?(?:say|list|mention|give|show|cover|specify|include)",
    r"no (?:\w+ )?(?:encontre|encuentro|pude (?:encontrar|confirmar)|tengo (?:informacion|datos))",
)
_ANOTHER_CLAUSE = re.compile(r"[;:—]|\b(?:but|however|though|although|because|since|pero|aunque)\b", re.I)
_FEEL_FREE = re.compile("feel free|of course", re.I)
_APOLOGY = re.compile(r"^\W*(?:i.m |i am )?(?:sorry|lo siento)\W*(?:but |pero )?", re.I)


def meaning_words(text: str, spanish: bool = False) -> set[str]:
    """Stems that do not depend on the wording."""
    return set(in_one_wording(folded(in_english(text) if spanish else text))) - _stems(_LIGHT)


def asks_back(sentence: str) -> bool:
    return sentence.rstrip("*_ )").endswith(("?", "？"))


def is_pleasantry(sentence: str) -> bool:
    return not _claimed(_FEEL_FREE.sub("", sentence)) and not _YES_OR_NO.search(folded(sentence))


def admits_not_finding(sentence: str) -> bool:
    """It speaks of the search and not of the campus, so it has nothing to cite."""
    sentence = _APOLOGY.sub("", sentence)
    return bool(_NOT_FOUND.search(folded(sentence))) and not _ANOTHER_CLAUSE.search(sentence)


def is_english(sentence: str) -> bool:
    found = words(sentence)
    return detect(sentence) == "en" and any(len(word) > 2 or word == "is" for word in STOP_WORDS & set(found))


def share_said(sentence: str, sources: Sequence[str]) -> float:
    """How many of the sentence's words the sources have, from 0 to 1."""
    if not (claimed := _claimed(sentence)):
        return 1.0
    return len(claimed.intersection(frozenset().union(*map(_said, sources)))) / len(claimed)


@cache
def _stems(listed: str) -> frozenset[str]:
    return frozenset(stem for word in listed.split() for stem in in_one_wording(word))


def _claimed(sentence: str) -> set[str]:
    return meaning_words(sentence, detect(sentence) == "es") - _stems(f"{_PLEASANT} yes")


@lru_cache(maxsize=256)
def _said(source: str) -> frozenset[str]:
    return frozenset(meaning_words(source) | meaning_words(source, detect(source[:300]) == "es"))
