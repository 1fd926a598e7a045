"""The concepts that an answer must mention. A passage that lacks one is on a neighbouring subject."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from corpus.language.words import terms

Met = frozenset[int]
SUBJECT = 0


@dataclass(frozen=True)
class Needs:
    concepts: tuple[tuple[str, ...], ...]
    """Each as the phrases that express it."""
    weight: float
    """From 0 to 1: how far they hold for this query."""

    @classmethod
    def of(cls, concepts: Iterable[str], weight: float) -> "Needs":
        phrases = tuple(map(_phrases, concepts))
        return cls(phrases, weight if phrases else 0.0)

    def met_in(self, found: Sequence[str]) -> Met:
        """The concepts that these terms express, by their places."""
        text = _spaced(found)
        return frozenset(n for n, phrases in enumerate(self.concepts) if any(p in text for p in phrases))

    def share(self, met: Met) -> float:
        return self.weight * len(met) / len(self.concepts) if self.concepts else 0.0

    def are_all(self, met: Met) -> float:
        return self.weight if len(met) == len(self.concepts) else 0.0


@lru_cache(maxsize=4096)
def _phrases(concept: str) -> tuple[str, ...]:
    return tuple(map(_spaced, filter(None, map(terms, concept.split(",")))))


def _spaced(found: Sequence[str]) -> str:
    return f" {' '.join(found)} "
