"""The words by which a figure is named, in a form that does not depend on the wording."""

import re
from collections.abc import Hashable

from corpus.language.amounts import NUMBER_WORDS
from corpus.language.dates import ORDINALS, WEEKDAY
from corpus.language.mentions.dates import stated_in_part, weekdays_in
from corpus.language.semesters import SEASON, SEASONS

from .claims import meaning_words

Label = frozenset[Hashable]

ROOT = 5
_SEASON, _WEEKDAY = re.compile(rf"\b{SEASON}\b", re.I), re.compile(rf"\b{WEEKDAY}|\b\w+days\b", re.I)
_NUMERALS = {name: str(number) for name, number in (NUMBER_WORDS | ORDINALS).items() if name != "one"}
_ENDING = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b|['’]s\b")
_DENIED = re.compile(r"\b(?:non-?|not[- ]for[- ]|out[- ]of[- ]|off-|off (?=campus)|without )(\w{3,})", re.I)


def words_of(text: str, spanish: bool = False) -> Label:
    """Seasons, months and weekdays are keys, since "Mon-Thu" means Tuesday too."""
    keys: set[Hashable] = {("season", SEASONS[name.lower()]) for name in _SEASON.findall(text)}
    keys |= {("weekday", day) for day in weekdays_in(text)}
    keys |= {key for each in stated_in_part(text) if each.kind == "month" for key in each.needs[0]}
    text = _ENDING.sub("", _SEASON.sub(" ", _WEEKDAY.sub(" ", text)))
    text = re.sub(r"\w+", lambda word: _NUMERALS.get(word[0].lower(), word[0]), text)
    # "Off-campus" must not pass for "campus".
    denied = meaning_words(" ".join(_DENIED.findall(text)))
    words = meaning_words(text, spanish) - denied
    return frozenset(keys | words | {("not", word) for word in denied})


def in_their_words(label: Label, theirs: Label) -> Label:
    """With "fellowship" for "fellow", and the like, where the sources lack the word itself."""
    ours, others = (
        [word for word in words if isinstance(word, str) and len(word) >= ROOT]
        for words in (label - theirs, theirs)
    )
    return label | {b for a in ours for b in others if a.startswith(b) or b.startswith(a)}
