"""The vectors of BroncoBot's own texts, such as the standard questions, so that no student waits for them.

`python -m benchmarks.embed_own_texts` writes them. A text that has changed since is embedded when needed.
"""

import hashlib
from pathlib import Path

import numpy as np

Tokens = tuple[int, ...]


def key_of(tokens: Tokens) -> int:
    return int.from_bytes(hashlib.blake2b(repr(tokens).encode(), digest_size=7).digest())


def read_precomputed(model: str) -> dict[int, np.ndarray]:
    if not (file := _file(model)).exists():
        return {}
    with np.load(file) as stored:
        return dict(zip(stored["keys"].tolist(), stored["vectors"], strict=True))


def write_precomputed(model: str, texts: list[Tokens], vectors: np.ndarray) -> None:
    np.savez(_file(model), keys=list(map(key_of, texts)), vectors=vectors.astype(np.float16))


def _file(model: str) -> Path:
    return Path(__file__).with_name(f"{model.replace('/', '--')}.npz")
