"""The local embedder as the guards use it: one vector a message, and none when there is no model."""

from contextlib import suppress
from functools import lru_cache

import numpy as np

from corpus import localmodels
from corpus.language import detection, spanish
from corpus.language.words import folded


@lru_cache(maxsize=1024)
def gist(text: str) -> str:
    """Folded text, in English."""
    return folded(text if detection.detect(text) == "en" else spanish.in_english(text))


def vector(text: str) -> np.ndarray | None:
    try:
        return _embedded(gist(text))
    except localmodels.ModelUnavailableError:
        return None


def rank(word: str) -> int | None:
    """How common an English word is. None for one that the embedder has to spell."""
    with suppress(localmodels.ModelUnavailableError):
        return localmodels.load(localmodels.EMBEDDER).word_rank(word.lower())
    return None


@lru_cache(maxsize=8192)  # holds curated examples too; 12 MB when full
def _embedded(text: str) -> np.ndarray:
    return localmodels.embed([text])[0]
