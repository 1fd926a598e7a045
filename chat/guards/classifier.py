"""A yes-or-no classifier fitted to example messages: kernel ridge regression on meaning and on words."""

import hashlib
import logging
import math
import threading
import zipfile
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from corpus import localmodels
from corpus.localmodels.runtime import cache_folder

from . import meaning
from .words import folded

logger = logging.getLogger(__name__)

SHARPNESS = 2.0
WORDS_WEIGHT = 0.3
RIDGE = 0.1


def features(text: str) -> set[str]:
    """Words, pairs of words and pieces of words. The pieces survive misspelling and inflection."""
    said = meaning.gist(text).split()
    pieces = {
        f"<{word}>"[start : start + 4] for word in folded(text).split() for start in range(len(word) - 1)
    }
    return {*said, *map(" ".join, pairwise(said)), *(f"#{piece}" for piece in pieces)}


class Fit:
    """The examples, indexed so that a text's likeness to each of them is quick to find."""

    def __init__(self, texts: Sequence[str], vectors: np.ndarray | None) -> None:
        self.vectors = vectors
        self.size = len(texts)
        holders = defaultdict(list)
        for row, text in enumerate(texts):
            for feature in features(text):
                holders[feature].append(row)
        self.holders = {feature: np.array(rows) for feature, rows in holders.items()}
        self.lengths = np.zeros(self.size)
        for rows in self.holders.values():
            self.lengths[rows] += self._rarity(len(rows))
        self.weights = np.zeros(self.size)

    def _rarity(self, holders: int) -> float:
        return math.log(self.size / (1 + holders)) ** 2

    def likeness(self, text: str, vector: np.ndarray | None) -> np.ndarray:
        shared, length = np.zeros(self.size), 1e-9
        for feature in features(text):
            rows = self.holders.get(feature)
            rarity = self._rarity(0 if rows is None else len(rows))
            if rows is not None:
                shared[rows] += rarity
            length += rarity
        by_words = shared / np.sqrt(self.lengths * length)
        if self.vectors is None or vector is None:
            return by_words
        cosines = np.einsum("ij,j->i", self.vectors, vector)  # `@` would wake BLAS threads, which then spin
        return WORDS_WEIGHT * by_words + np.exp(SHARPNESS * (cosines - 1))

    def solve(self, texts: Sequence[str], labels: np.ndarray) -> None:
        vectors = [None] * self.size if self.vectors is None else self.vectors
        kernel = np.array([self.likeness(*pair) for pair in zip(texts, vectors, strict=True)])
        self.weights = np.linalg.solve(kernel + RIDGE * np.eye(self.size), labels)


class Classifier:
    def __init__(self, yes: Sequence[str], no: Sequence[str]) -> None:
        """`yes` and `no` name files of examples."""
        self.labels = dict.fromkeys(yes, 1.0) | dict.fromkeys(no, 0.0)
        self._fits: dict[bool, Fit] = {}
        self._fitting = threading.Lock()

    def score(self, text: str) -> float:
        """Near 1 for a text like the `yes` examples, near 0 for one like the others or like none."""
        vector = meaning.vector(text)
        with self._fitting:
            by_meaning = vector is not None
            if by_meaning not in self._fits:
                self._fits[by_meaning] = self._fit(by_meaning)
        fit = self._fits[by_meaning]
        return float(fit.likeness(text, vector) @ fit.weights)

    def examples(self) -> tuple[list[str], np.ndarray]:
        files = {name: meaning.lines_of(meaning.EXAMPLES / f"{name}.txt") for name in self.labels}
        labels = [self.labels[name] for name, lines in files.items() for _ in lines]
        return [line for lines in files.values() for line in lines], np.array(labels)

    def _fit(self, by_meaning: bool) -> Fit:
        texts, labels = self.examples()
        gists = [meaning.gist(text) for text in texts]
        recipe = repr((texts, gists, labels.tolist(), by_meaning, Path(__file__).read_bytes()))
        name = f"guard-{hashlib.sha256(recipe.encode()).hexdigest()[:16]}.npz"
        try:
            with np.load(cache_folder(localmodels.EMBEDDER) / name) as stored:
                fit = Fit(texts, stored["vectors"] if by_meaning else None)
                fit.weights = stored["weights"]
        except (OSError, EOFError, ValueError, zipfile.BadZipFile):  # not there yet, or half written
            fit = Fit(texts, np.array([meaning.vector(text) for text in texts]) if by_meaning else None)
            fit.solve(texts, labels)
            _store(fit, name)
        return fit


def _store(fit: Fit, name: str) -> None:
    vectors = np.empty(0) if fit.vectors is None else fit.vectors
    try:
        np.savez(cache_folder(localmodels.EMBEDDER) / name, vectors=vectors, weights=fit.weights)
    except OSError as error:
        logger.warning("A guard's classifier could not be cached, so each start fits it again: %s", error)
