"""Recognises a request that seems to have nothing to do with any campus."""

import re
from collections.abc import Sequence

from chat.question import Memory
from chat.safety.classifier import scores
from corpus.language.words import CAMPUS, folded

# A real question turned away is lost, while a stray one only meets "I don't know": the bar is high.
BAR = 0.45
BAR_IN_A_CONVERSATION = 0.6
_WHO_IS = re.compile(r"(?:who is|whos|quien es) (?!the |el |la )\w+(?: \w+){0,2}")  # anyone may work here


def seems_so(said: str, campus_names: Sequence[str], memory: Memory) -> bool:
    """`said` is folded."""
    # A bare name or subject may be anything.
    if CAMPUS.search(said) or _WHO_IS.fullmatch(said) or len(said.split()) < 3:
        return False
    if any(f" {folded(name)} " in f" {said} " for name in campus_names):
        return False
    return scores(said).off_topic > (BAR_IN_A_CONVERSATION if memory.subject else BAR)
