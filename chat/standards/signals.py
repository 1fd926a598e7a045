"""Compares a message with the questions nearest to it, by meaning and word by word.

Vectors alone cannot tell a rewording from a near miss, so the words that a question's wordings never use
count against it, each by how much it matters elsewhere in the book.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np

from corpus.language import spanish
from corpus.language.words import STOP_WORDS, any_of, folded, terms

from .fitted import Fitted, phrases, slots, unit
from .standard import Standard

CANDIDATES = 5
# The weight of a word that the book never uses, on the scale of `Index.weight`.
UNKNOWN = 0.35
_OPENS_A_QUESTION = any_of(
    r"how|wheres?|whens?|whats?|which|whos?|why",
    r"(?:can|could|do|does|did|is|are|am|will|would|should) (?:i|you|we|it|there|they|the|my|someone|that)",
)
_SMALL = STOP_WORDS | {"much", "many", "long"}


@lru_cache(maxsize=8192)
def texts_of(standard: Standard) -> tuple[str, ...]:
    """Its wordings as a message reaches the matcher: folded, and in English."""
    return tuple(map(folded, [standard.asks, *standard.wordings, *map(spanish.in_english, standard.spanish)]))


def without_background(text: str) -> str:
    """From where the question opens, if three words or more come before that."""
    opener = _OPENS_A_QUESTION.search(text)
    return text[opener.start() :] if opener and text.count(" ", 0, opener.start()) > 2 else text


class Known:
    """A question with the places of its wordings, and the words that it is asked in."""

    def __init__(self, standard: Standard, places: np.ndarray) -> None:
        self.standard, self.places, self.centre = standard, places, places.mean(axis=0)
        self.stems = [terms(text) for text in texts_of(standard)]
        self.counts = Counter(stem for stems in self.stems for stem in set(stems))

    @cached_property
    def vocabulary(self) -> set[str]:
        return {*self.counts, *terms(" ".join(self.standard.terms))}

    @cached_property
    def answered_in(self) -> set[str]:
        return set(terms(" ".join([self.standard.says, *self.standard.titles, *self.standard.clues])))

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
        self.ids = [known.standard.id for known in questions]
        self.offices, self.office_rows = np.unique(
            [k.standard.office for k in questions], return_inverse=True
        )
        remembered = lru_cache(8192)
        self.weight, self.rarity = remembered(self._weight), remembered(self._rarity)
        self._mass = remembered(lambda stem: self._rarity(stem) * self._weight(stem))
        self._core = remembered(lambda known: sum(n**2 * self.rarity(s) for s, n in known.counts.items()))
        self._masses = remembered(lambda known: [sum(map(self._mass, set(s))) + 1e-6 for s in known.stems])
        self._direction = lru_cache(1024)(self._mean)

    def _weight(self, stem: str) -> float:
        """Near 1 if a question that is once asked with this word mostly is, as with "summer"."""
        if stem not in self.users:
            return UNKNOWN
        counts = self.users[stem].values()
        repeated = sum(count * min(count - 1, 5) / 5 for count in counts)
        return (repeated + UNKNOWN) / (sum(counts) + 1)

    def _mean(self, stem: str) -> np.ndarray:
        """Of the directions of the questions that use it."""
        users = self.users[stem]
        return unit(np.array(list(users.values()), np.float32) @ self.directions[list(users)])

    def _rarity(self, stem: str) -> float:
        return math.log(len(self.questions) / (1 + len(self.users.get(stem, ())))) / 5

    def likeness(self, place: np.ndarray) -> np.ndarray:
        """The cosine to each question."""
        return self.directions @ self.fitted.split(place)[0]

    def signals(self, text: str, places: np.ndarray, rows: Sequence[int]) -> np.ndarray:
        """A line for each of these questions. `places` are of the text, and of it without its background."""
        (directions, kinds), asked = self.fitted.split(places), without_background(text)
        stems, asked_stems = terms(text), terms(asked)
        like_a_near_miss = (self.fitted.near_misses @ directions[0]).max()
        lines = []
        for row in rows:
            known = self.questions[row]
            nearest = np.sort(directions @ known.places[:, : directions.shape[1]].T)[:, -3:]
            by_meaning = [*directions @ self.directions[row], np.sqrt(kinds[1] * self.kinds[row]).sum()]
            by_words = self._shared(stems, known) + self._unshared(stems, asked_stems, row)
            sizes = [math.log1p(len(stems)), math.log(min(len(known.stems), 12)), asked != text]
            # An editor's question, which names no fact, may be the very thing that the book does not answer.
            by_examples = [*nearest[:, -1], nearest[0].mean(), like_a_near_miss * bool(known.standard.fact)]
            lines.append(by_meaning + by_words + self._phrasing(asked, known) + by_examples + sizes)
        return np.array(lines, np.float32)

    def _shared(self, stems: list[str], known: Known) -> list[float]:
        said, asks = set(stems), set(known.stems[0])

        def mass(some: Iterable[str]) -> float:
            return sum(map(self._mass, some)) + 1e-6

        core = sum(known.counts[stem] ** 2 * self.rarity(stem) for stem in known.counts.keys() & said)
        whole, wordings = mass(said), zip(known.stems, self._masses(known), strict=True)
        return [
            mass(said & known.vocabulary) / whole,
            core / (self._core(known) + 1e-6),
            max((both := mass(said.intersection(other))) / (whole + its - both) for other, its in wordings),
            mass(said & asks) / mass(asks),
        ]

    def _unshared(self, stems: list[str], asked: list[str], row: int) -> list[float]:
        known = self.questions[row]
        odd = {stem: self._strangeness(stem, row) for stem in stems if stem not in known.vocabulary}
        oddest, excluded = max(odd.values(), default=0), map(set, map(terms, known.standard.not_about))
        return [
            oddest,
            # Another word in the place of one that it is always asked with, as "register" for "rent a bike".
            oddest
            * max(map(known.counts.__getitem__, known.counts.keys() - stems), default=0)
            / len(known.stems),
            sum(stem in odd for stem in stems) / (len(stems) + 0.5),
            max((odd.get(stem, 0) for stem in asked), default=0),
            sum(stem in odd for stem in asked) / (len(asked) + 0.5),
            sum(odd[stem] for stem in odd if stem not in known.answered_in),
            len(known.answered_in.intersection(odd)) / (len(odd) + 0.5),
            max(map(self.weight, odd), default=0),
            # "Motorcycle" in "motorcycle permit" makes another subject.
            max((odd.get(first, 0) * known.share(second) for first, second in pairwise(stems)), default=0),
            max((self.weight(stem) for stem in stems if known.counts[stem] == 1), default=0),
            any(phrase <= set(stems) and phrase & set(odd) for phrase in excluded),
        ]

    def _phrasing(self, asked: str, known: Known) -> list[float]:
        """Stems leave out what tells "why is it" from "how much is it", and "for a" from "without a"."""
        wordings = "".join(f" ^ {text} " for text in texts_of(known.standard))
        weights = self.fitted.telling[slots(asked, len(self.fitted.telling))].tolist()
        new = {one: w * (f" {one} " not in wordings) for one, w in zip(phrases(asked), weights, strict=True)}
        pairs = [weight for one, weight in new.items() if " " in one] or [0]
        return [max(new.get(word, 0) for word in _SMALL), max(pairs), pairs.count(0) / len(pairs)]

    def _strangeness(self, stem: str, row: int) -> float:
        """Less for a word that belongs to questions like this one, as "price" does to those on cost."""
        if stem not in self.users:
            return UNKNOWN
        alike = self._direction(stem) @ self.directions[row]
        return self.weight(stem) * min(self.rarity(stem), 1) * (1 - max(float(alike), 0))
