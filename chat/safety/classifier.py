"""How much a message is like the urgent examples and the off-topic ones, by kernel ridge regression."""

import hashlib
import logging
import threading
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from filelock import FileLock

from chat import meaning
from corpus import localmodels
from corpus.language import detection, spanish, words
from corpus.language.words import ASKING, CAMPUS, lines_of
from corpus.localmodels.runtime import cache_folder

from . import alarms

logger = logging.getLogger(__name__)

KINDS = ("urgent", "off_topic", "lookalikes", "remarks", "campus")
EXAMPLES = Path(__file__).with_name("examples")
CODE = (alarms, meaning, detection, spanish, words)
FITTED_BY = [Path(__file__), *(Path(str(module.__file__)) for module in CODE), spanish.GLOSSARY]
SHARPNESS = 2.0
WORDS_WEIGHT = 0.5
# What is left of two texts' likeness for each trait in which they differ.
UNLIKE_TRAIT = 0.89
RIDGE = 0.1
_fitting = threading.Lock()


class Scores(NamedTuple):
    """Near 1 for a text like that kind's examples, near 0 for one like the others or like none."""

    urgent: float
    off_topic: float


@lru_cache(maxsize=1024)
def scores(text: str) -> Scores:
    vector = meaning.vector(text)
    with _fitting:
        fit = _fit(by_meaning=vector is not None)
    cosines = None if vector is None else np.einsum("ij,j->i", fit.vectors, vector)  # `@` wakes BLAS threads
    return Scores(*np.einsum("i,ik->k", fit.likeness(text, cosines), fit.weights).tolist())


def _features(text: str) -> np.ndarray:
    """Hashes of words, pairs of words and pieces of words. The pieces survive misspelling and inflection."""
    said = meaning.gist(text).split()
    pieces = {f"#{f'<{word}>'[start : start + 4]}" for word in text.split() for start in range(len(word) - 1)}
    features = {*said, *map(" ".join, pairwise(said)), *pieces}
    return np.unique(np.array([zlib.crc32(feature.encode()) for feature in features], np.uint32))


def _traits(text: str) -> list[bool]:
    """What a vector barely shows, such as whether something is told or asked about."""
    gist = meaning.gist(text)
    found = CAMPUS.search(text), ASKING.search(gist), ASKING.match(gist), alarms.DETACHED.search(text)
    return [*map(bool, found), alarms.is_worrying(text)]


@dataclass
class Fit:
    vectors: np.ndarray
    traits: np.ndarray
    features: np.ndarray
    """Every feature of every example, sorted. `holders` gives the example of each."""
    holders: np.ndarray
    lengths: np.ndarray
    weights: np.ndarray = field(default_factory=lambda: np.empty(0))

    @classmethod
    def of(cls, examples: Sequence[tuple[str, str]], by_meaning: bool) -> "Fit":
        texts = [alarms.literal(text) for _, text in examples]
        vectors = localmodels.embed(list(map(meaning.gist, texts))) if by_meaning else np.empty(0)
        each = list(map(_features, texts))
        features, holders = np.concatenate(each), np.repeat(np.arange(len(texts)), list(map(len, each)))
        _, which, counts = np.unique(features, return_inverse=True, return_counts=True)
        lengths = np.bincount(holders, _rarity(counts, len(texts))[which], len(texts)) + 1e-9
        order = features.argsort()
        fit = cls(vectors, np.array(list(map(_traits, texts))), features[order], holders[order], lengths)

        kernel = vectors @ vectors.T if by_meaning else np.empty((len(texts), len(texts)), np.float32)
        for row, text in enumerate(texts):
            kernel[row] = fit.likeness(text, kernel[row] if by_meaning else None)
            kernel[row, row] += RIDGE
        wanted = np.array([[kind == scored for scored in Scores._fields] for kind, _ in examples], np.float32)
        fit.weights = np.linalg.solve(kernel, wanted)
        return fit

    def likeness(self, text: str, cosines: np.ndarray | None) -> np.ndarray:
        """To each example."""
        features, size = _features(text), len(self.lengths)
        starts, stops = (self.features.searchsorted(features, side) for side in ("left", "right"))
        rarities, shared = _rarity(stops - starts, size), np.zeros(size)
        for start, stop, rarity in zip(starts, stops, rarities, strict=True):
            shared[self.holders[start:stop]] += rarity
        alike = shared / np.sqrt(self.lengths * (rarities.sum() + 1e-9))
        if cosines is not None:
            alike = WORDS_WEIGHT * alike + np.exp(SHARPNESS * (cosines - 1))
        return alike * UNLIKE_TRAIT ** (self.traits != _traits(text)).sum(axis=1)


def _rarity(holders: np.ndarray, examples: int) -> np.ndarray:
    return np.log(examples / (1 + holders)) ** 2


@cache
def _fit(by_meaning: bool) -> Fit:
    """Fitted once on a machine, and again when an example or the code that reads them changes."""
    recipe = hashlib.sha256(bytes(by_meaning))
    for source in [*FITTED_BY, *(EXAMPLES / f"{kind}.txt" for kind in KINDS)]:
        recipe.update(source.read_bytes())
    path = cache_folder(localmodels.EMBEDDER) / f"guard-{recipe.hexdigest()[:16]}.npz"
    with FileLock(path.with_suffix(".lock")):  # the other processes wait for this one's fit
        try:
            with np.load(path) as stored:
                return Fit(**stored)
        except (OSError, EOFError, ValueError, zipfile.BadZipFile):  # not there yet, or half written
            fit = Fit.of(
                [(kind, line) for kind in KINDS for line in lines_of(EXAMPLES / f"{kind}.txt")], by_meaning
            )
        try:
            np.savez(path, **asdict(fit))
        except OSError as error:
            logger.warning(
                "The guards' classifier could not be cached, so each start fits it again: %s", error
            )
        return fit
