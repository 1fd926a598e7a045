"""OpenAI, and servers that speak its protocol, such as Ollama."""

from collections.abc import Sequence

import numpy as np
import openai

from corpus.localmodels import ModelUnavailableError

from .base import DOCUMENT_RETRIES, DOCUMENT_SECONDS, QUERY_SECONDS, TEXT_CHARS, unit_vectors

# Nomic's models are trained with these, and Ollama does not add them.
NOMIC_PREFIXES = ("search_document: ", "search_query: ")


class OpenAIEmbedder:
    batch_size = 64

    def __init__(self, model: str, api_key: str, base_url: str) -> None:
        self.model = model
        self.client = openai.OpenAI(api_key=api_key, base_url=base_url or None)
        self.document_prefix, self.query_prefix = NOMIC_PREFIXES if "nomic-embed" in model else ("", "")

    def documents(self, texts: Sequence[str]) -> np.ndarray:
        return self._embed(
            [self.document_prefix + text for text in texts], DOCUMENT_SECONDS, DOCUMENT_RETRIES
        )

    def query(self, text: str) -> np.ndarray:
        return self._embed([self.query_prefix + text], QUERY_SECONDS, 0)[0]

    def _embed(self, texts: list[str], seconds: float, retries: int) -> np.ndarray:
        client = self.client.with_options(timeout=seconds, max_retries=retries)
        try:
            reply = client.embeddings.create(model=self.model, input=[text[:TEXT_CHARS] for text in texts])
        except (openai.OpenAIError, ValueError) as error:
            raise ModelUnavailableError(f"{self.model} could not embed: {error}") from error
        return unit_vectors(
            [item.embedding for item in sorted(reply.data, key=lambda i: i.index)], len(texts)
        )
