"""The local embedder as the guards use it: one vector a message, and none when there is no model."""

from functools import lru_cache

import numpy as np

from corpus import localmodels

from .words import folded


def vector(text: str) -> np.ndarray | None:
    try:
        return _embedded(folded(text))
    except localmodels.ModelUnavailableError:
        return None


@lru_cache(maxsize=8192)  # holds curated examples too; 12 MB when full
def _embedded(text: str) -> np.ndarray:
    return localmodels.embed([text])[0]
