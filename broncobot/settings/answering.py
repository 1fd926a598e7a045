"""The API, language models and limits."""

from .environment import env

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "UNAUTHENTICATED_USER": None,
}
SPECTACULAR_SETTINGS = {"TITLE": "BroncoBot", "VERSION": "1", "SERVE_INCLUDE_SCHEMA": False}

ANTHROPIC_API_KEY = env.str("ANTHROPIC_API_KEY", "")
OPENAI_API_KEY = env.str("OPENAI_API_KEY", "")
OPENROUTER_API_KEY = env.str("OPENROUTER_API_KEY", "")
LLM_PROVIDER = env.str("LLM_PROVIDER", "").lower()
LLM_MODEL = env.str("LLM_MODEL", "")
LLM_BASE_URL = env.str("LLM_BASE_URL", "")
LLM_API_KEY = env.str("LLM_API_KEY", "")
LLM_PRICES = env.str("LLM_PRICES", "")
LLM_TIMEOUT = float(env.str("LLM_TIMEOUT", "") or 20)
LLM_DAILY_QUESTIONS = int(env.str("LLM_DAILY_QUESTIONS", "") or 2000)
LLM_DAILY_DOLLARS = float(env.str("LLM_DAILY_DOLLARS", "") or 25)
LLM_HISTORY = int(env.str("LLM_HISTORY", "") or 6)

BRONCOBOT_RATE_LIMIT = env.str("BRONCOBOT_RATE_LIMIT", "").strip().lower() or "30/hour"
BRONCOBOT_TRUSTED_PROXIES = env.list("BRONCOBOT_TRUSTED_PROXIES", default=[])
BRONCOBOT_SHARED_NETWORKS = env.list("BRONCOBOT_SHARED_NETWORKS", default=[])
BRONCOBOT_MCP_TOKEN = env.str("BRONCOBOT_MCP_TOKEN", "")
BRONCOBOT_MAX_BACKLOG = int(env.str("BRONCOBOT_MAX_BACKLOG", "") or 300)
BRONCOBOT_RETENTION_DAYS = int(env.str("BRONCOBOT_RETENTION_DAYS", "") or 180)
