from collections.abc import Sequence
from typing import Protocol

import numpy as np

from corpus.localmodels import ModelUnavailableError

# A student waits for a query, so it gets one quick try; keywords alone are better than a long wait.
QUERY_SECONDS = 4
DOCUMENT_SECONDS = 60
DOCUMENT_RETRIES = 4
# Below the 2,048 tokens that the strictest hosted model takes.
TEXT_CHARS = 4000


class Embedder(Protocol):
    """Both methods give unit vectors, or raise ModelUnavailableError."""

    batch_size: int

    def documents(self, texts: Sequence[str]) -> np.ndarray: ...

    def query(self, text: str) -> np.ndarray: ...


def unit_vectors(vectors: Sequence[Sequence[float] | None], expected: int) -> np.ndarray:
    if len(vectors) != expected or not all(vector and any(vector) for vector in vectors):
        raise ModelUnavailableError(f"Asked for {expected} vectors, and did not get as many.")
    matrix = np.array(vectors, np.float32)
    return matrix / np.linalg.norm(matrix, axis=1, keepdims=True)
