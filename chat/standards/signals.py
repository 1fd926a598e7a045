"""Compares a message with the questions nearest to it, by meaning and word by word.

Vectors alone cannot tell a rewording from a near miss, so the words that a question's wordings never use
count against it, each by how much it matters elsewhere in the book.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np

from corpus.language import spanish
from corpus.language.words import folded, terms

from .fitted import Fitted, product, unit
from .standard import Standard

CANDIDATES = 5
# The weight of a word that the book never uses, on the scale of `Index.weight`.
UNKNOWN = 0.35


@lru_cache(maxsize=8192)
def texts_of(standard: Standard) -> tuple[str, ...]:
    """Its wordings as a message reaches the matcher: folded, and in English."""
    return tuple(map(folded, [standard.asks, *standard.wordings, *map(spanish.in_english, standard.spanish)]))


class Known:
    """A question with the words that it is asked in."""

    def __init__(self, standard: Standard, centre: np.ndarray) -> None:
        self.standard, self.centre = standard, centre
        self.stems = [terms(text) for text in texts_of(standard)]
        self.counts = Counter(stem for stems in self.stems for stem in set(stems))

    @cached_property
    def vocabulary(self) -> set[str]:
        return set(self.counts).union(*self.names)

    @cached_property
    def names(self) -> list[set[str]]:
        return [set(terms(name)) for name in self.standard.terms or [self.standard.asks]]

    @cached_property
    def pairs(self) -> set[tuple[str, str]]:
        return {pair for stems in self.stems for pair in pairwise(stems)}

    def share(self, stem: str) -> float:
        return self.counts[stem] / len(self.stems)


class Index:
    def __init__(self, questions: Sequence[Known], fitted: Fitted) -> None:
        self.questions, self.fitted = questions, fitted
        self.directions, self.kinds = fitted.split(np.array([known.centre for known in questions]))
        self.users: dict[str, dict[int, int]] = defaultdict(dict)
        for row, known in enumerate(questions):
            for stem, count in known.counts.items():
                self.users[stem][row] = count
        self.weight, self.rarity = lru_cache(8192)(self._weight), lru_cache(8192)(self._rarity)
        self._mass = lru_cache(8192)(lambda stem: self.rarity(stem) * self.weight(stem))

    def _weight(self, stem: str) -> float:
        """Near 1 if a question that is once asked with this word mostly is, as with "summer"."""
        if stem not in self.users:
            return UNKNOWN
        counts = self.users[stem].values()
        repeated = sum(count * min(count - 1, 5) / 5 for count in counts)
        return (repeated + UNKNOWN) / (sum(counts) + 1)

    def _rarity(self, stem: str) -> float:
        return math.log(len(self.questions) / (1 + len(self.users.get(stem, ())))) / 5

    def likeness(self, place: np.ndarray) -> np.ndarray:
        """The cosine to each question."""
        return product(self.fitted.split(place)[0], self.directions.T)

    def signals(self, text: str, place: np.ndarray, likeness: np.ndarray) -> tuple[list[int], np.ndarray]:
        """The rows of the likeliest questions, and a line of signals for each."""
        rows = np.argsort(-likeness)[:CANDIDATES].tolist()
        stems, kind = terms(text), self.fitted.split(place)[1]
        compared = np.array(
            [
                [likeness[row], np.sqrt(kind * self.kinds[row]).sum(), *self._by_words(stems, row)]
                for row in rows
            ]
        )
        # How each stands against its best rival, in the first few signals.
        ranked = np.sort(compared[:, :5], axis=0)
        rival = np.where(compared[:, :5] == ranked[-1], ranked[-2], ranked[-1])
        sizes = [[math.log1p(len(stems)), math.log(min(len(self.questions[r].stems), 12))] for r in rows]
        return rows, np.hstack([compared, compared[:, :5] - rival, sizes]).astype(np.float32)

    def _by_words(self, stems: list[str], row: int) -> list[float]:
        return self._shared(stems, row) + self._unshared(stems, row)

    def _shared(self, stems: list[str], row: int) -> list[float]:
        known, said, pairs = self.questions[row], set(stems), list(pairwise(stems))

        def mass(some: set[str]) -> float:
            return sum(map(self._mass, some)) + 1e-6

        core = {stem: known.share(stem) ** 2 * self.rarity(stem) for stem in known.counts}
        asks = set(known.stems[0])
        return [
            mass(said & known.vocabulary) / mass(said),
            sum(core.get(stem, 0) for stem in said) / (sum(core.values()) + 1e-6),
            max(mass(said.intersection(other)) / mass(said.union(other)) for other in known.stems),
            mass(said & asks) / mass(asks),
            max((mass(said & term) / mass(said | term) for term in known.names), default=0),
            max((core[stem] for stem in core if stem not in said), default=0),
            sum(pair in known.pairs for pair in pairs) / (len(pairs) + 1),
        ]

    def _unshared(self, stems: list[str], row: int) -> list[float]:
        known = self.questions[row]
        odd = {stem: self._strangeness(stem, row) for stem in stems if stem not in known.vocabulary}
        # "Motorcycle" in "motorcycle permit", and "cafe" in "library cafe", make another subject.
        before = [odd.get(first, 0) * known.share(second) for first, second in pairwise(stems)]
        after = [odd.get(second, 0) * known.share(first) for first, second in pairwise(stems)]
        excluded = [set(terms(phrase)) for phrase in known.standard.not_about]
        return [
            sum(odd.values()),
            # Another word in the place of one that it is always asked with, as "register" for "rent a bike".
            max(odd.values(), default=0)
            * max((known.share(s) for s in known.counts if s not in stems), default=0),
            sum(stem in odd for stem in stems) / (len(stems) + 0.5),
            max(odd.values(), default=0),
            max((self.weight(stem) for stem in odd), default=0),
            min(sum(stem not in self.users for stem in odd), 3),
            max(before, default=0),
            max(after, default=0),
            max((self.weight(stem) for stem in stems if known.counts[stem] == 1), default=0),
            any(phrase <= set(stems) and phrase & set(odd) for phrase in excluded),
        ]

    def _strangeness(self, stem: str, row: int) -> float:
        """Less for a word that belongs to questions like this one, as "price" does to those on cost."""
        if stem not in self.users:
            return UNKNOWN
        rows, counts = list(self.users[stem]), np.array(list(self.users[stem].values()))
        alike = unit(product(counts, self.directions[rows])) @ self.directions[row]
        return self.weight(stem) * min(self.rarity(stem), 1) * (1 - max(float(alike), 0))
