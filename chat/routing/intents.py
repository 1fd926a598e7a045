"""What a question asks for, judged by how much it resembles the examples in meaning and in words."""

import random
import re
import threading
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np

from corpus import localmodels
from corpus.language.words import words

OTHER = "other"
SHARPNESS = 2.5  # how quickly an example's pull fades with distance in meaning
SMOOTHING = 0.15
_SLOT = re.compile(r"\{(\w+)\}")
_fitting = threading.Lock()


@dataclass(frozen=True)
class Examples:
    questions: list[tuple[str, str]]
    """Each with its intent."""
    common: frozenset[str]
    vocabulary: dict[str, frozenset[str]]
    """By domain, the words of its questions."""
    known: frozenset[str]


@cache
def examples() -> Examples:
    sections: dict[str, list[str]] = {}
    for line in Path(__file__).with_name("examples.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            lines = sections[line.strip("[]")] = []
        elif line and not line.startswith("#"):
            lines.append(line.replace("'s", ""))
    slots = (line.split(": ") for line in sections.pop("slots"))
    fillers = {name: values.split(" | ") for name, values in slots}
    common = frozenset(words(" ".join(sections.pop("common"))))
    questions: list[tuple[str, str]] = []
    vocabulary: dict[str, frozenset[str]] = defaultdict(lambda: common)
    for intent, lines in sections.items():
        vocabulary[intent.partition(".")[0]] |= set(words(_SLOT.sub(" ", " ".join(lines))))
        for line in lines:
            questions += [(" ".join(words(text)), intent) for text in _filled(line, fillers)]
    del vocabulary[OTHER]
    return Examples(questions, common, dict(vocabulary), common.union(*vocabulary.values()))


def _filled(line: str, fillers: dict[str, list[str]]) -> list[str]:
    """Filled twice. Seeded by the line, so a new line changes no other."""
    chance = random.Random(line)
    plain = re.sub(r"\{(course|person)\}", lambda slot: fillers[slot[1]][0], line)  # as a known one is masked
    return sorted({_SLOT.sub(lambda slot: chance.choice(fillers[slot[1]]), text) for text in (plain, line)})


def _features(text: str) -> Iterator[str]:
    clipped = [word.removesuffix("s")[:6] for word in text.split()]
    yield from clipped
    yield from map(" ".join, pairwise(["^", *clipped]))


class Classifier:
    """Kernel ridge regression: an intent's score is near 1 on its examples and falls to 0 away from them."""

    def __init__(self) -> None:
        texts, labels = zip(*examples().questions, strict=True)
        self._intents = list(dict.fromkeys(labels))
        self._meanings = localmodels.embed(texts)
        uses = Counter(feature for text in texts for feature in set(_features(text)))
        self._columns = {feature: column for column, feature in enumerate(uses)}
        self._rarity = np.array(
            [np.log(len(texts) / count) * (0.5 if " " in feature else 1) for feature, count in uses.items()],
            np.float32,
        )
        self._wordings = np.array([self._wording(text) for text in texts]).T.copy()
        likeness = self._likeness(self._meanings @ self._meanings.T, self._wordings.T @ self._wordings)
        wanted = np.array([[label == intent for intent in self._intents] for label in labels], np.float32)
        self._weights = np.linalg.solve(likeness + SMOOTHING * np.eye(len(texts), dtype=np.float32), wanted)

    def _wording(self, text: str) -> np.ndarray:
        vector = np.zeros(len(self._columns), np.float32)
        vector[[self._columns[feature] for feature in _features(text) if feature in self._columns]] = 1
        vector *= self._rarity
        return vector / (np.linalg.norm(vector) or 1)

    @staticmethod
    def _likeness(in_meaning: np.ndarray, in_words: np.ndarray) -> np.ndarray:
        return np.exp(SHARPNESS * (in_meaning - 1)) + 0.6 * in_words

    def scores(self, text: str) -> dict[str, float]:
        """By intent, the highest first."""
        wording = self._wording(text)
        used = wording.nonzero()[0]
        in_meaning = self._meanings @ localmodels.embed([text])[0]
        scores = self._likeness(in_meaning, wording[used] @ self._wordings[used]) @ self._weights
        return dict(sorted(zip(self._intents, scores.tolist(), strict=True), key=lambda pair: -pair[1]))


_classifier = cache(Classifier)


def classifier() -> Classifier:
    with _fitting:
        return _classifier()
