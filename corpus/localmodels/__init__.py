"""The models that run on this machine. No text given to them leaves it."""

from collections.abc import Sequence

import numpy as np

from .runtime import ModelUnavailableError, load

__all__ = ["ModelUnavailableError", "embed", "load", "relevance"]

EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"
RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"


def embed(texts: Sequence[str]) -> np.ndarray:
    """Unit vectors whose dot product says how alike two texts are in meaning."""
    return load(EMBEDDER).embed(texts)


def relevance(question: str, passages: Sequence[str], max_tokens: int = 256) -> list[float]:
    """How well each passage answers the question, from about -11 to 11."""
    return load(RERANKER).score(question, passages, max_tokens)
