"""Embedders and search."""

import os

from .environment import env, number

# NumPy reads this when it is first imported. Its other threads would spin after each product, for several
# times as long as the product took.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

GOOGLE_API_KEY = env.str("GOOGLE_API_KEY", "")
EMBEDDING_PROVIDER = env.str("EMBEDDING_PROVIDER", "").lower() or "local"
EMBEDDING_MODEL = env.str("EMBEDDING_MODEL", "")
EMBEDDING_BASE_URL = env.str("EMBEDDING_BASE_URL", "")
EMBEDDING_API_KEY = env.str("EMBEDDING_API_KEY", "") or env.str("OPENAI_API_KEY", "")

SEARCH_VECTOR_WEIGHT = number("SEARCH_VECTOR_WEIGHT", 1.0)
SEARCH_KEYWORD_WEIGHT = number("SEARCH_KEYWORD_WEIGHT", 1.0)
