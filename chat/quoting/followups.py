"""Whether a message leans on the ones before it, and what to search for if it does."""

import re
from collections.abc import Sequence
from contextlib import suppress

from corpus import localmodels
from corpus.localmodels import ModelUnavailableError
from corpus.search.terms import CONVERSATIONAL, terms

REMEMBERED = 3
SAME_TOPIC = 0.3
SELF_CONTAINED_WORDS = 5
ASKS = re.compile(r"\?|\b(who|what|when|where|why|how|which|can i|do i)\b", re.IGNORECASE)
CONTINUES = re.compile(r"\W*(and|also|but|so|then|what about|how about|what if|y|pero)\b", re.IGNORECASE)
REFERS_BACK = re.compile(
    r"\b(it|its|they|them|their|he|she|him|his|her|that|those|these|one|ones|eso|ahí|allí)\b"
    r"|\bthis\b(?! (year|semester|term|quarter|week|weekend|fall|spring|summer|winter|campus|school))"
    r"|(?<!is )(?<!are )\bthere\b(?! (is|are))",
    re.IGNORECASE,
)
# These can be asked about anything, so alone they name no topic.
ASPECTS = frozenset(
    terms(
        f"""{CONVERSATIONAL} address after again ahead allowed amount application apply ask
        available before big book bring buy call cancel charge class close contact cost course
        credit cuanto cuando cuesta date day deadline donde due early eligible else email end far
        fee first form free full gpa happen hour last late limit link located long max maximum min
        minimum miss money name next number office often online open pass pay person phone pick
        prerequisite price qualify refund renew required requirement room run semester send sign
        soon start student submit talk time unit until use wait website week weekend work year"""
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
    topic = set(terms(message)) - ASPECTS
    reference = REFERS_BACK.search(message)
    # In "I lost my card, how do I replace it?" the message supplies its own subject.
    dangling = reference and not set(terms(message[: reference.start()])) - ASPECTS
    if not topic or CONTINUES.match(message) or (dangling and len(topic) <= 3):
        return True
    if len(topic) >= SELF_CONTAINED_WORDS:
        return False
    # Something told and not asked is background for what comes next.
    if not ASKS.search(previous) and re.match(r"\W*(i|my)\b", previous, re.IGNORECASE):
        return True
    with suppress(ModelUnavailableError):
        first, second = localmodels.embed([message, previous])
        return bool(first @ second >= (SAME_TOPIC / 2 if reference or len(topic) == 1 else SAME_TOPIC))
    return bool(reference)


def _as_sentence(message: str) -> str:
    message = message.strip()
    return message[0].upper() + message[1:] + ("" if message[-1] in ".?!" else ".")
