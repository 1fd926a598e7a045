"""Three kinds of text, told by their meaning. `benchmarks/fit_resemblance.py` fits the weights."""

from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np

from chat import meaning

WEIGHTS = Path(__file__).with_suffix(".npz")
Topic = Literal["person", "closure", "visit"]
"""Asking for a person, a notice that keeps people away, and a question whose answer a closure changes."""


def resembles(text: str, topic: Topic) -> bool:
    vector = meaning.vector(text)
    return vector is not None and bool(np.append(vector, 1) @ _weights()[topic] > 0)


@cache
def _weights() -> dict[str, np.ndarray]:
    return dict(np.load(WEIGHTS))
