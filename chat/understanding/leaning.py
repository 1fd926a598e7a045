"""Whether a message leans on an earlier subject: how much it needs one, and how well that one fits."""

import math
from dataclasses import dataclass
from functools import cached_property

from chat.standards.matching import Matches
from corpus.language.words import any_of, terms

from .clauses import Piece
from .keywords import spelt_out, topic

PRONOUN = any_of(
    r"it(?! (?:possible|okay|ok|true|too late|(?:cost |take )?to) )|its",
    r"they|them|their|he|she|him|his|her|those|these|both",
    r"(?:that|this|ones?)(?= (?:is|are|for|in|at|to|on|from|if)\b|\W*$)",
    r"(?:(?<=is )|(?<=does )|(?<=will ))that",
    r"(?<!is )(?<!are )there(?! (?:is|are))",
)
_CONTINUES = any_of(
    r"^(?:and|but|so|then|or|(?:not )?even|only|just|what if|what else)",
    r"(?:instead|too|as well|though|tho|then|either|otherwise)$",
)

# Log odds. `python -m benchmarks.conversations --fit` fits them.
WEIGHTS = {
    "points_back": 2.1,
    "continues": 2.0,
    "no_topic": 1.1,
    "topic_words": -1.3,
    "length": -1.1,
    "known": -7.6,
    "same_office": 3.2,
    "bridge": 6.7,
    "bias": 6.4,
}


@dataclass(frozen=True)
class Message:
    piece: Piece
    matches: Matches
    """Of its own words alone."""

    @cached_property
    def spelt_out(self) -> str:
        return spelt_out(self.piece.said)

    @cached_property
    def stems(self) -> set[str]:
        return set(terms(" ".join(topic(self.piece.said))))

    @cached_property
    def points_back(self) -> bool:
        """Not so "I lost my card, how do I replace it?", which supplies its own subject."""
        pronoun = PRONOUN.search(self.spelt_out)
        return pronoun is not None and len(topic(self.spelt_out[: pronoun.start()])) <= (not self.piece.told)

    def need(self) -> dict[str, float]:
        """A message that is much like a standard question, and names a lot, is whole."""
        return {
            "points_back": self.points_back,
            "continues": bool(_CONTINUES.search(self.spelt_out)),
            "no_topic": not self.stems,
            "topic_words": min(len(self.stems), 6),
            "length": math.log1p(len(self.spelt_out.split())),
            "known": max(self.matches.likeness.values(), default=0),
        }

    def fit(self, earlier: Matches) -> dict[str, float]:
        """The bridge is a standard question that is like both, as "appeal a ticket" is like either word."""
        offices, likeness = self.matches.offices, self.matches.likeness
        return {
            "same_office": sum(chance * offices.get(kind, 0) for kind, chance in earlier.offices.items()),
            "bridge": max(
                (min(one, likeness.get(key, 0)) for key, one in earlier.likeness.items()), default=0
            ),
        }

    def leaning(self, earlier: Matches) -> float:
        """Above 0 if it more likely leans on that subject than not."""
        if not (self.matches.likeness and earlier.likeness):  # no model, or no word to compare
            return 1 if self.points_back or not self.stems else -1
        signals = self.need() | self.fit(earlier)
        return WEIGHTS["bias"] + sum(WEIGHTS[name] * value for name, value in signals.items())
