"""Text to vectors, locally or through a hosted service."""

from functools import cache

from django.conf import settings

from corpus import localmodels
from corpus.localmodels import ModelUnavailableError

from .base import Embedder
from .local import LocalEmbedder

DEFAULT_MODELS = {
    "local": localmodels.EMBEDDER,
    "gemini": "gemini-embedding-001",
    "openai": "text-embedding-3-small",
    "ollama": "nomic-embed-text",
}
PAID = ("gemini", "openai")
OLLAMA_URL = "http://localhost:11434/v1"


def configured() -> tuple[str, str]:
    """The provider and the model that the settings ask for."""
    return settings.EMBEDDING_PROVIDER, settings.EMBEDDING_MODEL or DEFAULT_MODELS[
        settings.EMBEDDING_PROVIDER
    ]


def key_for(provider: str) -> str:
    keys = {"gemini": settings.GOOGLE_API_KEY, "openai": settings.EMBEDDING_API_KEY}
    return keys.get(provider, "unused")


def embedder_for(provider: str, model: str) -> Embedder:
    if provider == "gemini" and configured()[0] != provider:  # its vectors may remain, and so may its key
        raise ModelUnavailableError("EMBEDDING_PROVIDER does not name gemini.")
    if not (key := key_for(provider)):
        raise ModelUnavailableError(f"There is no API key for {provider} embeddings.")
    # During a switch the old provider must not be sent, with its key, to the new one's address.
    return _build(provider, model, key, settings.EMBEDDING_BASE_URL if provider == configured()[0] else "")


@cache
def _build(provider: str, model: str, key: str, url: str) -> Embedder:
    # Each SDK costs time and memory to import, so only the one in use is.
    if provider == "gemini":
        from .gemini import GeminiEmbedder

        return GeminiEmbedder(model, key, url)
    if provider in ("openai", "ollama"):
        from .openai import OpenAIEmbedder

        return OpenAIEmbedder(model, key, url or (OLLAMA_URL if provider == "ollama" else ""))
    return LocalEmbedder(model)
