"""How much a message is like the urgent examples and the off-topic ones.

Two support vector machines over a text's words and its vector. `python -m benchmarks.fit_guard` fits them.
"""

import zlib
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from chat import meaning
from corpus.language.words import ASKING

from . import alarms

EXAMPLES = Path(__file__).with_name("examples")
WEIGHTS = Path(__file__).with_name("weights.npz")
SHARPNESS = 3.0
TRAIT_SIZE = 0.6
FEW_WORDS = 4


class Scores(NamedTuple):
    """Near 1 for a text like that kind's examples, near 0 for one like the others."""

    urgent: float
    off_topic: float


class Linear(NamedTuple):
    """Each has a column for each of the scores."""

    words: np.ndarray
    traits: np.ndarray
    bias: np.ndarray


class Weights(NamedTuple):
    features: np.ndarray
    """Sorted hashes."""
    rarities: np.ndarray
    alone: Linear
    beside_meaning: Linear
    vectors: np.ndarray
    """Of the examples nearest the border."""
    nearness: np.ndarray


@lru_cache(maxsize=1024)
def scores(text: str) -> Scores:
    vector, fitted = meaning.vector(text), weights()
    if vector is None:
        return scores_by_words(text)
    near = likeness(fitted.vectors @ vector)
    total = _linear(text, fitted.beside_meaning) + near @ fitted.nearness
    return Scores(*total.tolist())


@lru_cache(maxsize=256)
def scores_by_words(text: str) -> Scores:
    """Less sure, but it needs no model and takes a fraction of a millisecond."""
    return Scores(*_linear(text, weights().alone).tolist())


def likeness(cosines: np.ndarray) -> np.ndarray:
    return np.exp(SHARPNESS * (cosines - 1))


def features(text: str) -> np.ndarray:
    """Hashes of words, pairs of words and pieces of words. The pieces survive misspelling and inflection."""
    said = meaning.gist(text).split()
    pieces = {f"#{f'<{word}>'[start : start + 4]}" for word in text.split() for start in range(len(word) - 1)}
    found = {*said, *map(" ".join, pairwise(said)), *pieces}
    return np.unique(np.array([zlib.crc32(feature.encode()) for feature in found], np.uint32))


def traits(text: str) -> np.ndarray:
    """What a vector barely shows, such as whether something is told or asked about."""
    gist = meaning.gist(text)
    found = ASKING.search(gist), ASKING.match(gist), alarms.DETACHED.search(text), alarms.is_worrying(text)
    return TRAIT_SIZE * np.array([*map(bool, found), len(text.split()) <= FEW_WORDS], np.float32)


def _linear(text: str, linear: Linear) -> np.ndarray:
    fitted, found = weights(), features(text)
    rows = fitted.features.searchsorted(found).clip(max=len(fitted.features) - 1)
    known = fitted.features[rows] == found
    # An unknown word counts as a rare one, so that one alarming piece of it weighs little.
    rarities = np.where(known, fitted.rarities[rows], fitted.rarities.max())
    shares = known * rarities / (np.linalg.norm(rarities) + 1e-9)
    return shares @ linear.words[rows] + traits(text) @ linear.traits + linear.bias


@cache
def weights() -> Weights:
    with np.load(WEIGHTS) as stored:
        arrays = {name: stored[name].astype(np.float32) for name in stored}
        hashes = stored["features"]
    alone, beside_meaning = (
        Linear(*(arrays[f"{machine}_{part}"] for part in Linear._fields))
        for machine in ("alone", "beside_meaning")
    )
    vectors = arrays["vectors"] / np.linalg.norm(arrays["vectors"], axis=1, keepdims=True)
    return Weights(hashes, arrays["rarities"], alone, beside_meaning, vectors, arrays["nearness"])
