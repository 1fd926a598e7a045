"""The concepts that an answer must mention. A passage that lacks one is on a neighbouring subject."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from corpus.language.words import terms

Met = frozenset[int]
NONE_MET: Met = frozenset()
SUBJECT = 0


@dataclass(frozen=True)
class Needs:
    concepts: tuple[tuple[tuple[str, ...], ...], ...]
    """Each as the phrases that express it, and each phrase as its terms."""
    weight: float
    """From 0 to 1: how far they hold for this query."""

    @classmethod
    def of(cls, concepts: Iterable[str], weight: float) -> "Needs":
        phrases = tuple(map(_phrases, concepts))
        return cls(phrases, weight if phrases else 0.0)

    def met_in(self, found: Sequence[str]) -> Met:
        """The concepts that these terms express, by their places."""
        if not (openers := self._by_first_term.keys() & found):
            return NONE_MET
        text = _spaced(found)
        return frozenset(n for first in openers for n, phrase in self._by_first_term[first] if phrase in text)

    @cached_property
    def _by_first_term(self) -> dict[str, list[tuple[int, str]]]:
        phrases = defaultdict(list)
        for n, concept in enumerate(self.concepts):
            for phrase in concept:
                phrases[phrase[0]].append((n, _spaced(phrase)))
        return dict(phrases)

    def share(self, met: Met) -> float:
        return self.weight * len(met) / len(self.concepts) if self.concepts else 0.0

    def are_all(self, met: Met) -> float:
        return self.weight if len(met) == len(self.concepts) else 0.0


@lru_cache(maxsize=4096)
def _phrases(concept: str) -> tuple[tuple[str, ...], ...]:
    return tuple(map(tuple, filter(None, map(terms, concept.split(",")))))


def _spaced(found: Sequence[str]) -> str:
    return f" {' '.join(found)} "
