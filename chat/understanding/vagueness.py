"""Recognises a question that names a kind of fact but not its subject."""

import re

from chat import smalltalk
from corpus.language.words import word_set

_EMPTY = word_set(
    """a an the is are was be it its this that they them there their those these i im me my we you u your do
    does did can could will would should have has need needed want to of for in on at by about and or so ok
    what whats which please pls tell know get find give go like wondering just again exactly next last
    some any more one thing take many quick got"""
)
# By what is asked for, the words that ask for it.
_ASKING = {
    "deadline": word_set("deadline deadlines due late"),
    "cost": word_set("cost costs price prices fee expensive much"),
    "hours": word_set("hours schedule open opens close closes closed"),
    "contact": word_set("phone number email contact call who talk"),
    "requirements": word_set("requirements requirement required prerequisites prereqs eligible qualify"),
    "place": word_set("where wheres office located location room building"),
    "date": word_set("when whens date dates day time start starts begin end ends long"),
    "help": word_set("how why help question info information form link sign up submit"),
}
_GENERIC = _EMPTY.union(*_ASKING.values())


def missing_subject(said: str) -> str:
    """What is asked for, or "" if the message has a subject to search for."""
    words = set(smalltalk.split(said)[1].split())
    # Folding turns the name "IT" into a pronoun.
    if not words <= _GENERIC or (re.search(r"\b[A-Z]{2,}\b", said) and not said.isupper()):
        return ""
    return next((name for name, asking in _ASKING.items() if asking & words), "help")
