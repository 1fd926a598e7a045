from collections.abc import Sequence

import numpy as np
from google import genai
from google.genai import types

from corpus.localmodels import ModelUnavailableError

from .base import DOCUMENT_RETRIES, DOCUMENT_SECONDS, QUERY_SECONDS, TEXT_CHARS, unit_vectors

DIMENSIONS = 768


class GeminiEmbedder:
    batch_size = 100

    def __init__(self, model: str, api_key: str, base_url: str) -> None:
        self.model = model
        self.client = genai.Client(api_key=api_key, http_options=types.HttpOptions(base_url=base_url or None))

    def documents(self, texts: Sequence[str]) -> np.ndarray:
        retries = types.HttpRetryOptions(attempts=DOCUMENT_RETRIES + 1)
        options = types.HttpOptions(timeout=DOCUMENT_SECONDS * 1000, retry_options=retries)
        return self._embed(texts, "RETRIEVAL_DOCUMENT", "title: none | text: ", options)

    def query(self, text: str) -> np.ndarray:
        # The SDK passes its timeout on as the server's deadline, and Gemini refuses one under 10 seconds.
        options = types.HttpOptions(timeout=QUERY_SECONDS * 1000, headers={"X-Server-Timeout": "10"})
        return self._embed([text], "RETRIEVAL_QUERY", "task: search result | query: ", options)[0]

    def _embed(self, texts: Sequence[str], task: str, prefix: str, options: types.HttpOptions) -> np.ndarray:
        # The first model takes its task as a field, and later ones as a prefix.
        task_type, prefix = (task, "") if self.model.endswith("embedding-001") else (None, prefix)
        # Bare strings would be merged into one vector.
        contents = [types.Content(parts=[types.Part(text=prefix + text[:TEXT_CHARS])]) for text in texts]
        config = types.EmbedContentConfig(
            task_type=task_type, output_dimensionality=DIMENSIONS, http_options=options
        )
        try:
            reply = self.client.models.embed_content(model=self.model, contents=[*contents], config=config)
        except Exception as error:  # the SDK lets its HTTP library's errors through
            raise ModelUnavailableError(f"Gemini could not embed: {error}") from error
        return unit_vectors([embedding.values for embedding in reply.embeddings or []], len(texts))
