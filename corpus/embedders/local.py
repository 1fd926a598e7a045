import re
from collections.abc import Sequence

import numpy as np

from corpus import localmodels

MAX_TOKENS = 144
WORD = re.compile(r"[\w$@%?]+(?:[-:.,/]\d\w*)*")
FILLER = frozenset(
    """a also an and are as at be been by can for from has have in is it its may of on or our please that the
    their these this those to was we were which will with you your""".split()
)


class LocalEmbedder:
    batch_size = 256

    def __init__(self, model: str) -> None:
        self.model = model

    def documents(self, texts: Sequence[str]) -> np.ndarray:
        return localmodels.load(self.model).embed([without_filler(text) for text in texts], MAX_TOKENS)

    def query(self, text: str) -> np.ndarray:
        return localmodels.load(self.model).embed([text], MAX_TOKENS)[0]


def without_filler(text: str) -> str:
    """Punctuation, filler words and repeats are half the tokens, and retrieval is no worse without them."""
    spellings = {word.lower(): word for word in WORD.findall(text)}  # another model may read letter case
    return " ".join(word for lower, word in spellings.items() if lower not in FILLER)
