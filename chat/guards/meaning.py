"""The local embedder as the guards use it: one vector a message, and none when there is no model."""

from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from corpus import localmodels

from . import language
from .words import folded, words

EXAMPLES = Path(__file__).with_name("examples")


def lines_of(path: Path) -> list[str]:
    return [line for line in path.read_text("utf-8").splitlines() if line and not line.startswith("#")]


def gist(text: str) -> str:
    """Folded text, with Spanish put into English word by word, since the model knows only English."""
    if language.detect(text) == "en":
        return folded(text)
    return folded(" ".join(_glossary().get(word, word) for word in words(text)))


def vector(text: str) -> np.ndarray | None:
    try:
        return _embedded(gist(text))
    except localmodels.ModelUnavailableError:
        return None


@lru_cache(maxsize=8192)  # holds curated examples too; 12 MB when full
def _embedded(text: str) -> np.ndarray:
    return localmodels.embed([text])[0]


@cache
def _glossary() -> dict[str, str]:
    rows = [line.split() for line in lines_of(EXAMPLES / "spanish.txt")]
    return {spanish: row[-1] for row in rows for spanish in row[:-1]}
