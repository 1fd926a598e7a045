"""Downloads, caches and runs a small BERT model."""

import logging
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path

import numpy as np
from filelock import FileLock
from platformdirs import user_cache_path

from corpus import cores

from .precomputed import Tokens, key_of, read_precomputed

logger = logging.getLogger(__name__)

GRAPH_VERSION = 4
# The commits that the fitted weights were made with. Raise GRAPH_VERSION when you change one.
REVISIONS = {
    "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "cross-encoder/ms-marco-MiniLM-L6-v2": "233902d25c440f23af6f7d6e94d2946bac0bee0a",
}
RETRY_SECONDS = 60
RECENT_TEXTS = 2048

# One text a run and one run a core: no padding, and a text's result never depends on its neighbours.
_cores = ThreadPoolExecutor(cores.COUNT, "model", cores.use_all)


class ModelUnavailableError(Exception):
    """A model, local or hosted, cannot be used just now."""


class Model:
    def __init__(self, folder: Path, precomputed: dict[int, np.ndarray]) -> None:
        # Here, since a crawl and most commands run no model and should not pay for importing these.
        import onnxruntime
        from tokenizers import Tokenizer

        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        tokenizer.padding = tokenizer.truncation = None
        self.tokenizer = tokenizer.compile()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False
        # On a CPU each fused operator takes longer than the two that it replaces.
        self.session = onnxruntime.InferenceSession(
            folder / "model.onnx",
            options,
            ["CPUExecutionProvider"],
            disabled_optimizers=["SkipLayerNormFusion", "BiasGeluFusion"],
        )
        self.precomputed = precomputed
        # The guard, the book, the router and search each ask for a message's vector.
        self._recent = lru_cache(RECENT_TEXTS)(self._vector)

    def run(self, first: Tokens, second: Tokens = ()) -> np.ndarray:
        ids, types = [*first, *second], [0] * len(first) + [1] * len(second)
        inputs = {"input_ids": np.array([ids], np.int32), "token_type_ids": np.array([types], np.int32)}
        return self.session.run(None, inputs)[0][0]

    def tokens(self, text: str, most: int = 256) -> Tokens:
        *ids, separator = self.tokenizer.encode(text[: most * 12]).ids
        return (*ids[: most - 1], separator)

    def word_rank(self, word: str) -> int | None:
        """The word's place in the vocabulary, which runs from common to rare, if it is there whole."""
        _, *pieces, _ = self.tokenizer.encode(word).ids
        return pieces[0] if len(pieces) == 1 else None

    def embed(self, texts: Sequence[str], max_tokens: int = 256) -> np.ndarray:
        """Mean-pooled unit vectors, one row a text."""
        if len(texts) == 1:  # a lone query must not wait in line behind other requests' reranking
            return np.array([self._recent(self.tokens(texts[0], max_tokens))])
        return np.array(list(_cores.map(lambda text: self._vector(self.tokens(text, max_tokens)), texts)))

    def _vector(self, tokens: Tokens) -> np.ndarray:
        if (known := self.precomputed.get(key_of(tokens))) is not None:
            return known.astype(np.float32)
        mean = self.run(tokens).mean(axis=0)
        return mean / np.linalg.norm(mean)

    def score(self, query: str, passages: Sequence[str], max_tokens: int = 256) -> list[float]:
        """A cross-encoder's logit for each passage."""
        asked = self.tokens(query, max_tokens // 2)
        read = [self.tokens(passage, max_tokens - len(asked) + 1)[1:] for passage in passages]
        return list(_cores.map(lambda passage: self.run(asked, passage).item(), read))


_loaded: dict[str, Model] = {}
_retry_at: dict[str, float] = {}
_loading: dict[str, threading.Lock] = {}


def load(name: str) -> Model:
    """The model with this Hugging Face name, or in this folder."""
    if name in _loaded:
        return _loaded[name]
    with _loading.setdefault(name, threading.Lock()):
        if name not in _loaded:
            if time.monotonic() < _retry_at.get(name, 0):
                raise ModelUnavailableError(f"{name} could not be loaded a moment ago")
            try:
                _loaded[name] = Model(_prepared(name), read_precomputed(name))
            except Exception as error:  # the hub, the disk and the runtime each raise their own kinds
                _retry_at[name] = time.monotonic() + RETRY_SECONDS
                logger.warning("The model %s could not be loaded: %s", name, error)
                raise ModelUnavailableError(f"{name} could not be loaded: {error}") from error
    return _loaded[name]


def fetch(name: str, file: str) -> Path:
    if Path(name).is_dir():
        return Path(name, file)
    from huggingface_hub import hf_hub_download  # slow to import, and needed only once

    return Path(hf_hub_download(name, file, revision=REVISIONS.get(name)))


def cache_folder(name: str) -> Path:
    folder = user_cache_path("broncobot") / f"v{GRAPH_VERSION}" / name.strip("/").replace("/", "--")
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def _prepared(name: str) -> Path:
    folder = cache_folder(name)
    with FileLock(folder / "lock"):
        if not (folder / "model.onnx").exists():
            shutil.copyfile(fetch(name, "tokenizer.json"), folder / "tokenizer.json")
            files = [fetch(name, "model.safetensors"), fetch(name, "config.json"), folder / "model.onnx"]
            # In a process of its own, which gives back the memory that quantising takes.
            script = Path(__file__).with_name("graph.py")
            subprocess.run([sys.executable, "-P", script, *files], check=True, capture_output=True)
    return folder
