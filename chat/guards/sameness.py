"""Finds the example question that means the same as a student's."""

from collections.abc import Sequence

from . import meaning
from .words import folded


def best_match(question: str, examples: Sequence[str]) -> int | None:
    asked = meaning.vector(question)
    for index, example in enumerate(examples):
        other = meaning.vector(example)
        if folded(example) == folded(question) or (
            asked is not None and other is not None and asked @ other > 0.93
        ):
            return index
    return None
