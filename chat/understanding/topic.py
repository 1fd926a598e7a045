"""Recognises a request that has nothing to do with any campus."""

import re

from chat.safety.classifier import scores
from corpus.language.words import CAMPUS

# A real question turned away is lost, while a stray one only meets "I don't know": the bar is high.
BAR = 0.45
BAR_IN_A_CONVERSATION = 0.6
_WHO_IS = re.compile(r"(?:who is|whos|quien es) (?!the |el |la )\w+(?: \w+){0,2}")  # anyone may work here


def is_off_topic(folded: str, has_history: bool) -> bool:
    # A bare name or subject may be anything.
    if CAMPUS.search(folded) or _WHO_IS.fullmatch(folded) or len(folded.split()) < 3:
        return False
    return scores(folded).off_topic > (BAR_IN_A_CONVERSATION if has_history else BAR)
