"""Whether a message leans on the ones before it, and what to search for if it does."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from chat import meaning, smalltalk
from corpus import localmodels
from corpus.language.words import CONVERSATIONAL, any_of, lines_of, terms

REMEMBERED = 3
# The cosine with the last message that makes one a follow-up. The more it says itself, the more it takes.
NEAR_IF_THIN, NEAR, NEAR_IF_FULL = 0.15, 0.3, 0.34
RARE_RANK = 8000
SELF_CONTAINED_WORDS = 5
_ASKS = any_of(
    r"whos?|whats?|whens?|wheres?|why|how|which|^(?:can|could|do|does|is|are|will|should|am)|(?:can|do) i"
)
_OPENING = re.compile(r"^(?:(?:ok|okay|oh|cool|great|wait|no|yes|yeah|also) )+")
_ABOUT_ONESELF = re.compile(r"(?:im|i am|soy) (?!\w+ing\b)|my (?:\w+ ){1,2}(?:is|starts)\b")
_CONTINUES = any_of(
    r"^(?:and|but|so|then|or|(?:not )?even|only|just|y|pero)",
    r"^(?:what about|how about|what if|what else|i mean|i meant)",
    r"(?:instead|too|as well|though|tho|then|either|otherwise)$",
)
_REFERS_BACK = any_of(
    r"it(?! (?:possible|okay|ok|true|too late) )|its|eso|ahi|alli",
    r"they|theyre|them|their|he|hes|she|shes|him|his|her|that|thats|those|these|ones?|both",
    r"this(?! (?:year|semester|term|quarter|week|weekend|fall|spring|summer|winter|campus|school))",
    r"(?<!is )(?<!are )there(?! (?:is|are))",
)
# A question that stops short of its object: "what do I show to get on?"
_LEFT_OPEN = any_of(r"(?:get (?:on|in)|join|attend|bring|qualify|first|beforehand|afterwards?)$")
# These can be asked about anything, so alone they name no topic.
_ASPECTS = frozenset(
    terms(
        f"""{CONVERSATIONAL} address after again ahead allowed amount anything application ask apply approve
        appointment attend available before big book bring buy call cancel charge cheaper class close
        contact cost course credit date day deadline discount document due early eligible else email end
        exception expire extra far fee first form free full gpa happen hour join last late limit link
        located long mandatory max maximum might min minimum miss money name next number office often online
        open option paperwork pass pay penalty person phone pick prerequisite price process proof qualify
        refund renew required requirement room run semester send show sign soon start step student submit
        talk time unit until use usually wait walk website week weekend work year"""
    )
)


def standalone_query(question: str, earlier: Sequence[str]) -> str:
    """What to search for, given the student's earlier messages, oldest first."""
    thread = [question]
    for message in reversed(earlier[-REMEMBERED:]):
        if not terms(message):
            continue
        if not _leans_on(thread[0], message):
            break
        thread.insert(0, message)
    return " ".join(map(_as_sentence, thread)) if len(thread) > 1 else question


def _leans_on(message: str, previous: str) -> bool:
    said = _bare(message)
    topic = _topic(meaning.gist(said))
    reference = _REFERS_BACK.search(said)
    # In "I lost my card, how do I replace it?" the message supplies its own subject. In "can seniors get it?"
    # too little comes before the pronoun to be one.
    before = _topic(meaning.gist(said[: reference.start()])) if reference else {}
    dangling = reference and len(before) <= bool(_ASKS.match(said) and reference.end() == len(said))
    if not topic or _CONTINUES.search(said) or (dangling and len(topic) <= 3):
        return True
    if len(topic) >= SELF_CONTAINED_WORDS:
        return False
    # Something told and not asked is background: for what comes next, or for what was just asked.
    if _only_tells(previous) or (_only_tells(message) and _ABOUT_ONESELF.match(said)):
        return True
    first, second = meaning.vector(message), meaning.vector(previous)
    if first is None or second is None:
        return bool(reference)
    if len(topic) <= 2 and not _names_a_subject(topic):
        return True
    is_thin = (reference and len(topic) <= 3) or _LEFT_OPEN.search(said) or len(topic) == 1
    return bool(first @ second >= (NEAR_IF_THIN if is_thin else NEAR if len(topic) <= 2 else NEAR_IF_FULL))


def _bare(message: str) -> str:
    return _OPENING.sub("", smalltalk.split(message)[1])


def _topic(text: str) -> dict[str, str]:
    """The words that say what a message is about, by their stems."""
    return {stem: word for word in text.split() for stem in terms(word) if stem not in _ASPECTS}


def _names_a_subject(topic: dict[str, str]) -> bool:
    """Something that students ask about, or a word rare enough to be a name. "What ages?" has neither."""
    rank = localmodels.load(localmodels.EMBEDDER).word_rank
    return any(
        stem in _campus_subjects() or not word.isalpha() or (rank(word) or RARE_RANK) >= RARE_RANK
        for stem, word in topic.items()
    )


@cache
def _campus_subjects() -> frozenset[str]:
    chat = Path(__file__).parents[1]
    lines = [*lines_of(chat / "safety/examples/campus.txt"), *lines_of(chat / "book/synonyms.txt")]
    return frozenset(terms(" ".join(lines)))


def _only_tells(message: str) -> bool:
    said = _bare(message)
    return "?" not in message and not _ASKS.search(said) and bool(re.match(r"(?:i|im|ive|my|soy)\b", said))


def _as_sentence(message: str) -> str:
    message = message.strip()
    return message[0].upper() + message[1:] + ("" if message[-1] in ".?!" else ".")
