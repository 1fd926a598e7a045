"""The words that say what a message is about."""

import re

from chat.meaning import rank
from corpus.language.courtesies import without_courtesies
from corpus.language.glossary import TOKEN, shipped
from corpus.language.words import CONVERSATIONAL, folded, terms

_FILLER = frozenset(
    terms(
        f"""{CONVERSATIONAL} again ago all anyway because both come doing done else ever few gave give happen
        instead keep little maybe mean might most never oh only over own probably put said say think though
        through too took wait well went whole yeah yes yet"""
    )
)
# These name the kind of fact that one question wants, which the next question does not share.
_FACTS = frozenset(
    terms(
        """address amount call close contact cost date day deadline due email far hour late link located
        long max maximum min minimum number often open phone price soon time website"""
    )
)
# These can be asked about anything, so alone they name no topic.
_ASPECTS = _FACTS.union(
    terms(
        """after age ahead allowed appeal application apply appointment approve ask attend available back
        before big bring buy cancel charge cheaper class course credit discount document early eligible
        end exception expire extra fee fill first form free full gpa join last limit live mandatory miss
        money month name new next note office online option paperwork pass pay penalty people person
        pick prerequisite process proof qualify refund renew required requirement room run same semester
        send show sign size start step student submit talk unit until use usually walk week weekend work
        year"""
    )
)


def spelt_out(text: str) -> str:
    """Folded, without contractions and shorthand."""
    return folded(_in_full(text))


def phrases(text: str) -> list[str]:
    """The runs of words that the next question may need of this one, as typed: `F-1` stays whole."""
    runs: list[list[str]] = [[]]
    for token in TOKEN.findall(_in_full(text)):
        ends_a_name = runs[-1] and token.lower() in ("number", "time")  # as in "permission number"
        if ends_a_name or set(terms(token)) - _FILLER - _FACTS:
            runs[-1].append(token)
        else:
            runs.append([])
    return [" ".join(run) for run in runs if run]


def keywords(text: str) -> list[str]:
    return " ".join(phrases(text)).split()


def topic(text: str) -> list[str]:
    """The keywords that could not be said of just anything. A bare figure could."""
    return [word for word in keywords(text) if set(terms(word)) - _ASPECTS and word.lower().islower()]


def _in_full(text: str) -> str:
    text = re.sub(r"(?i)(?<=\w)['’](?:ll|d)\b|['’]", "", without_courtesies(text))
    return shipped("informal").apply(text)[0]


def is_english(word: str) -> bool:
    return rank(word) is not None
