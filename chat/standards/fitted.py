"""What `python -m benchmarks.fit_book` learned from the book's wordings, so that no start waits for them."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np

from .standard import Standard

FILE = Path(__file__).with_name("fitted.npz")
WORD_SLOTS = 2048
RIVALLED = 6


@dataclass
class Fitted:
    mean: np.ndarray
    projection: np.ndarray
    """Turns a vector so that a question's wordings lie together, and "add" lies apart from "drop"."""
    kinds: np.ndarray
    """From a wording's vector and words to the kind of fact that it asks for."""
    fingerprints: np.ndarray
    places: np.ndarray
    """For each wording in the book, its question's fingerprint and its `place`."""
    telling: np.ndarray
    """For each slot, how much its phrase sets the questions that use it apart."""
    near_misses: np.ndarray
    """The directions of messages that come close to a question and mean none."""
    hidden: np.ndarray
    output: np.ndarray
    """Two layers, from the signals of a message and a question to the chance that it means that one."""

    def place(self, texts: Sequence[str], vectors: np.ndarray) -> np.ndarray:
        """For each folded text, its direction and then the chance of each kind of fact."""
        size = vectors.shape[1]
        by_words = np.array([self.kinds[size:][slots(text)].sum(axis=0) for text in texts])
        kinds = softmax(vectors @ self.kinds[:size] + by_words)
        return np.hstack([unit((vectors - self.mean) @ self.projection), kinds])

    def split(self, places: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        size = self.projection.shape[1]
        return unit(places[..., :size]), places[..., size:]

    def chances(self, signals: np.ndarray) -> np.ndarray:
        """The questions share them with "none of these"."""
        inner = np.tanh(with_rivals(signals) @ self.hidden[:-1] + self.hidden[-1])
        return softmax(np.append(inner @ self.output, 0))[:-1]


@cache
def shipped() -> Fitted:
    with np.load(FILE) as stored:
        return Fitted(
            **{name: a.astype(np.float32) if a.dtype == np.float16 else a for name, a in stored.items()}
        )


def fingerprint(standard: Standard) -> int:
    return zlib.crc32("\n".join([standard.asks, *standard.wordings, *standard.spanish]).encode())


def phrases(text: str) -> list[str]:
    """Its words, and its pairs of words."""
    said = ["^", *text.split()]
    return [*said, *map(" ".join, pairwise(said))]


def slots(text: str, count: int = WORD_SLOTS) -> list[int]:
    return [zlib.crc32(phrase.encode()) % count for phrase in phrases(text)]


def with_rivals(signals: np.ndarray) -> np.ndarray:
    """Adds how each question stands against its best rival, in the first few signals."""
    own = signals[:, :RIVALLED]
    second, best = np.sort(own, axis=0)[-2:]
    return np.hstack([signals, own - np.where(own == best, second, best)])


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9)


def softmax(scores: np.ndarray) -> np.ndarray:
    mass = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return mass / mass.sum(axis=-1, keepdims=True)
