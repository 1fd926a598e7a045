"""The product's settings, in a fresh home and with none of the developer's own configuration."""

import atexit
import os
import shutil
import sys
import tempfile
from pathlib import Path

import environ

CONFIGURATION = (
    *(
        "ANTHROPIC_",
        "OPENAI_",
        "OPENROUTER_",
        "GOOGLE_",
        "GEMINI_",
        "OLLAMA_",
        "LLM_",
        "EMBEDDING_",
        "SEARCH_",
    ),
    *("BRONCOBOT_", "OTEL_", "LANGFUSE_", "DATABASE_URL", "REDIS_URL", "ADMIN_PASSWORD", "PORT"),
    *("SECRET_KEY", "ALLOWED_HOSTS", "EMAIL_URL", "OIDC_"),
)
for name in [name for name in os.environ if name.startswith(CONFIGURATION)]:
    del os.environ[name]
environ.Env.read_env = lambda *args, **kwargs: None
if "--reuse-db" in sys.argv:
    os.environ["BRONCOBOT_HOME"] = str(Path(__file__).parents[1] / ".home_cache")
else:
    os.environ["BRONCOBOT_HOME"] = tempfile.mkdtemp(prefix="broncobot test ")
    atexit.register(shutil.rmtree, os.environ["BRONCOBOT_HOME"], ignore_errors=True)

from broncobot.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
CELERY_BROKER_URL = "memory://"
CELERY_BROKER_TRANSPORT_OPTIONS = {}
