"""What students say that they are. That lasts, and what they only ask about does not."""

import re

from corpus.language import audiences

from .clauses import Piece
from .keywords import keywords, spelt_out

_LEVELS = frozenset({"undergraduate", "freshman", "transfer", "graduate"})
_OF_THE_SUBJECT = frozenset({"summer", "extension"})
_I_AM = re.compile(r"\bi am (?!\w+ing\b)")
_IN_PASSING = re.compile(r"\b(?:as an?|i['’]?m|i am|my)(?: \S+){1,3}", re.IGNORECASE)


def who(piece: Piece, known: frozenset[str]) -> frozenset[str]:
    for clause in (*piece.told, *_IN_PASSING.findall(piece.said)):
        named, bare = audiences.said_in(clause) - _OF_THE_SUBJECT, spelt_out(clause)
        if re.search(r"\bam (?:not|no longer)\b", bare):
            known -= named
        else:
            known = named | (known - _LEVELS if named & _LEVELS and _I_AM.search(bare) else known)
    return known


def only_introduces(piece: Piece) -> bool:
    """As "I'm on an F-1" does, and "I'm a homeless veteran" does not."""
    said, named = spelt_out(piece.said), audiences.said_in(piece.said)
    if piece.asks or not named - _OF_THE_SUBJECT or not _I_AM.search(said):
        return False
    return all(
        audiences.said_in(word) or audiences.said_in(re.sub(rf"\b{word}\b", "", said)) != named
        for word in keywords(said)
        if word not in ("student", "sorry")
    )


def as_words(names: frozenset[str]) -> str:
    return " and ".join(audiences.AUDIENCES[name].label for name in sorted(names))
