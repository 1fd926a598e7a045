"""Keeps the thread: what a question needs of the conversation, and what it leaves for the next."""

import re

from chat import meaning
from chat.question import Memory, Part, Subject
from corpus.language import audiences, facts
from corpus.language.semesters import find_terms
from corpus.language.words import any_of, terms

from .clauses import LEAD_IN, Piece
from .keywords import keywords, rank, spelt_out, topic

MOST_WORDS = 8
MOST_CIRCUMSTANCES = 4
# The cosine with the subject that makes a question a follow-up. The more it says itself, the more it takes.
NEAR_IF_THIN, NEAR, NEAR_IF_FULL = 0.15, 0.3, 0.34
RARE_RANK = 8000
SELF_CONTAINED_WORDS = 5
_LEVELS = frozenset({"undergraduate", "freshman", "transfer", "graduate"})
_OF_THE_SUBJECT = frozenset({"summer", "extension"})
_I_AM = re.compile(r"\bi am (?!\w+ing\b)")
_AGAIN = any_of(r"what about|how about|i meant?", r"^(?:and|or) (?:for|in|at|if)", r"^(?:what|which) \w+$")
_CONTINUES = any_of(
    r"^(?:and|but|so|then|or|(?:not )?even|only|just|what if|what else)",
    r"(?:instead|too|as well|though|tho|then|either|otherwise)$",
)
_REFERS_BACK = any_of(
    r"it(?! (?:possible|okay|ok|true|too late) )|its",
    r"they|them|their|he|she|him|his|her|that|those|these|ones?|both",
    r"this(?! (?:year|semester|term|quarter|week|weekend|fall|spring|summer|winter|campus|school))",
    r"(?<!is )(?<!are )there(?! (?:is|are))",
)


def continued(piece: Piece, memory: Memory, *, was_asked_back: bool) -> tuple[Part, Memory]:
    said, subject = piece.said, memory.subject
    if subject and not _follows(piece, subject, was_asked_back):
        subject = None
    own = _distinct(keywords(said))
    borrowed = [word for word in subject.words if not set(terms(word)) <= set(terms(said))] if subject else []
    who = _who(piece, memory.audiences)
    about = subject.last.audiences - memory.audiences if subject else frozenset()
    part = Part(
        typed=piece.typed,
        said=said,
        text=f"{' '.join(borrowed)}: {said}" if borrowed else said,
        audiences=who | (audiences.said_in(said) or about),
        asks=facts.asked(said),
        term=next((str(term) for _, term in find_terms(said)), subject.last.term if subject else ""),
    )
    told = [clause for clause in piece.told if topic(clause)]
    return part, memory.changed(
        subject=Subject(last=part, words=tuple([*borrowed, *own][:MOST_WORDS])),
        circumstances=(*memory.circumstances, *told)[-MOST_CIRCUMSTANCES:],
        audiences=who,
    )


def only_introduces(said: str) -> bool:
    """As "I'm on an F-1" does, and "I'm a homeless veteran" does not."""
    who = audiences.said_in(said)
    if not who - _OF_THE_SUBJECT or "?" in said or not _I_AM.match(spelt_out(said)):
        return False
    return all(
        audiences.said_in(word) or audiences.said_in(said.replace(word, "")) != who
        for word in keywords(said)
        if word.lower() != "student"
    )


def _who(piece: Piece, known: frozenset[str]) -> frozenset[str]:
    """What the student says that they are lasts. What they only ask about does not."""
    for clause in (*piece.told, *re.findall(r"(?i)\b(?:as an?|i['’]?m|i am|my)(?: \S+){1,3}", piece.said)):
        named, bare = audiences.said_in(clause) - _OF_THE_SUBJECT, spelt_out(clause)
        if re.search(r"\bam (?:not|no longer)\b", bare):
            known -= named
        else:
            known = named | (known - _LEVELS if named & _LEVELS and _I_AM.search(bare) else known)
    return known


def _follows(piece: Piece, subject: Subject, was_asked_back: bool) -> bool:
    said, words = spelt_out(piece.said), topic(piece.said)
    reference = _REFERS_BACK.search(said)
    # In "I lost my card, how do I replace it?" the message supplies its own subject.
    dangling = reference and len(topic(said[: reference.start()])) <= (not piece.told)
    if not words or _AGAIN.search(said) or (dangling and len(words) <= 3):
        return True
    if len(words) >= SELF_CONTAINED_WORDS:
        return False
    if _CONTINUES.search(said) or (not piece.asks and (was_asked_back or _I_AM.match(LEAD_IN.sub("", said)))):
        return True
    first, second = meaning.vector(piece.said), meaning.vector(subject.last.text)
    if first is None or second is None:
        return bool(reference)
    is_thin = len(words) == 1 and (rank(words[0]) or RARE_RANK) < RARE_RANK
    return bool(first @ second >= (NEAR_IF_THIN if is_thin else NEAR if len(words) <= 2 else NEAR_IF_FULL))


def _distinct(words: list[str]) -> list[str]:
    return list({tuple(terms(word)): word for word in words}.values())
