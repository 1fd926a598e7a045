"""What vectors barely show, and what makes another question however alike the rest is."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from corpus.language import audiences
from corpus.language.semesters import SEASONS
from corpus.language.words import STOP_WORDS, any_of

from .signals import texts_of
from .standard import Standard

# The answers that change from term to term.
TERMLY = ("date", "money", "hours")
# These hold in fall as in spring, and a small number in the message is only the student's circumstance.
GENERAL = ("steps", "yes_no", "definition", "quantity")
_INCIDENTAL = re.compile(r"fall|spring|\d\d?")
# The book is written for students, so a question about one of these is always another.
OUTSIDERS = frozenset({"staff", "alumni", "extension"})
ALTERNATIVES = [
    tuple(map(any_of, group))
    for group in [
        ("opens?|opening|starts?|begins?", "closes?|closing|ends?"),
        ("add|adding", "drop|dropping"),
        ("before", "after"),
        ("min|minimum", "max|maximum"),
        ("on campus", "off campus"),
        ("in state", "out of state"),
        ("full time", "part time"),
        ("with", "without"),
    ]
]
_ASKING = tuple(map(any_of, ("^whens?", "^where(?:s| is| are)", "^whos?", "^how much")))
_NAMES = re.compile(r"\d+|(?<= )[a-hj-z]$")
_SUBJECT = re.compile(r"(\w+) \d{3}")
_JOURNEY = re.compile(r"\bfrom (?:an? |the |my )?(\w+) to (?:an? |the )?(\w+)")


class _Usage(NamedTuple):
    text: str
    allowed: set[str]
    needed: set[str]
    audiences: frozenset[str]
    named: Counter[str]


def differences(text: str, standard: Standard) -> tuple[str, ...]:
    """Between a folded message and a question: the terms, numbers, audiences and opposites."""
    usage, said = _usage(standard), _particulars(text)
    incidental = set(filter(_INCIDENTAL.fullmatch, said)) if standard.fact in GENERAL else set()
    opposed = [
        found[0]
        for group in (*ALTERNATIVES, _ASKING)
        for one in group
        if (found := one.search(text))
        and not any(map(one.search, texts_of(standard)))
        and _is_taken(group, texts_of(standard))
    ]
    reversals = {(to, start) for start, to in _JOURNEY.findall(text)} & set(_JOURNEY.findall(usage.text))
    named = audiences.said_in(text)
    # A course's subject counts as its number does, since some, as ME, read as stop words.
    subjects = set(_SUBJECT.findall(usage.text)) if usage.needed else set()
    lacking = usage.needed - said | (subjects if subjects.isdisjoint([*STOP_WORDS, *text.split()]) else set())
    return (
        *sorted(said - usage.allowed - incidental),
        *(f"no {part}" for part in sorted(lacking)),
        *sorted(other_audiences(standard, named) | (named & OUTSIDERS) - set(usage.named)),
        *opposed,
        *(f"from {start}" for _, start in reversals),
    )


def _is_taken(group: Sequence[re.Pattern[str]], wordings: Sequence[str]) -> bool:
    """Whether the standard wording, or a third of them all, has one of the alternatives."""
    having = [any(one.search(wording) for one in group) for wording in wordings]
    return having[0] or sum(having) >= len(having) / 3


def other_audiences(standard: Standard, asker: frozenset[str]) -> frozenset[str]:
    """What a student is that gives them another answer than this question's."""
    own, asker = _usage(standard).audiences, asker.difference(SEASONS)
    if asker and audiences.is_for_others(own, asker):
        return asker
    if own & asker:
        return (asker - own - audiences.ORDINARY).intersection(standard.audiences)
    # An editor's question lists no audiences, so any of them may have another answer.
    others = (name for name in standard.audiences if _usage(standard).named[name] < 2)
    return asker.intersection(others) if standard.fact else asker


@lru_cache(maxsize=8192)
def _usage(standard: Standard) -> _Usage:
    texts = texts_of(standard)
    each = list(map(_particulars, texts))
    allowed = set().union(*each)
    if standard.fact in TERMLY:
        allowed -= {season.lower() for season in SEASONS.values()} - each[0]
    named = Counter(name for text in texts for name in audiences.said_in(text))
    usual = {name for name, count in named.items() if count >= len(texts) / 3} | audiences.said_in(texts[0])
    usual |= audiences.written_for(texts[0]) & audiences.ORDINARY
    return _Usage(
        " . ".join(texts), allowed, set.intersection(*each), frozenset(usual.difference(SEASONS)), named
    )


def _particulars(text: str) -> set[str]:
    """Seasons, numbers, and a last letter that names something, as in "lot B"."""
    return {SEASONS[word].lower() for word in text.split() if word in SEASONS} | set(_NAMES.findall(text))
