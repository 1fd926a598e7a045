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


@dataclass
class Fitted:
    mean: np.ndarray
    projection: np.ndarray
    """Turns a vector so that a question's wordings lie together, and "add" lies apart from "drop"."""
    kinds: np.ndarray
    """From a wording's vector and words to the kind of fact that it asks for."""
    fingerprints: np.ndarray
    centres: np.ndarray
    """For each fingerprint, the mean of `place` over that question's wordings."""
    hidden: np.ndarray
    output: np.ndarray
    """Two layers, from the signals of a message and a question to the chance that it means that one."""

    def place(self, texts: Sequence[str], vectors: np.ndarray) -> np.ndarray:
        """For each folded text, its direction and then the chance of each kind of fact."""
        size = vectors.shape[1]
        by_words = np.array([self.kinds[size:][word_slots(text)].sum(axis=0) for text in texts])
        kinds = softmax(product(vectors, self.kinds[:size]) + by_words)
        return np.hstack([unit(product(vectors - self.mean, self.projection)), kinds])

    def split(self, places: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        size = self.projection.shape[1]
        return unit(places[..., :size]), places[..., size:]

    def chances(self, signals: np.ndarray) -> np.ndarray:
        inner = np.tanh(product(signals, self.hidden[:-1]) + self.hidden[-1])
        return 1 / (1 + np.exp(-(product(inner, self.output[:-1]) + self.output[-1])[:, 0]))


@cache
def shipped() -> Fitted:
    with np.load(FILE) as stored:
        return Fitted(
            **{name: a.astype(np.float32) if a.dtype == np.float16 else a for name, a in stored.items()}
        )


def fingerprint(standard: Standard) -> int:
    return zlib.crc32("\n".join([standard.asks, *standard.wordings, *standard.spanish]).encode())


def word_slots(text: str) -> list[int]:
    said = ["", *text.split()]
    return [zlib.crc32(part.encode()) % WORD_SLOTS for part in [*said, *map(" ".join, pairwise(said))]]


def product(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    return np.einsum("...i,ij->...j", left, right)  # `@` wakes BLAS threads


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9)


def softmax(scores: np.ndarray) -> np.ndarray:
    mass = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return mass / mass.sum(axis=-1, keepdims=True)
