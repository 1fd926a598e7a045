from collections.abc import Sequence

import numpy as np

from corpus import localmodels

MAX_TOKENS = 200


class LocalEmbedder:
    batch_size = 256

    def __init__(self, model: str) -> None:
        self.model = model

    def documents(self, texts: Sequence[str]) -> np.ndarray:
        return localmodels.load(self.model).embed(texts, MAX_TOKENS)

    def query(self, text: str) -> np.ndarray:
        return self.documents([text])[0]
