"""The API, language models and limits."""

from .environment import env, number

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
LLM_CONTEXT = number("LLM_CONTEXT", 0)
LLM_TIMEOUT = number("LLM_TIMEOUT", 20.0)
LLM_DAILY_QUESTIONS = number("LLM_DAILY_QUESTIONS", 2000)
LLM_DAILY_DOLLARS = number("LLM_DAILY_DOLLARS", 25.0)
LLM_HISTORY = number("LLM_HISTORY", 20)

BRONCOBOT_RATE_LIMIT = env.str("BRONCOBOT_RATE_LIMIT", "").strip().lower() or "30/hour"
BRONCOBOT_TRUSTED_PROXIES = env.list("BRONCOBOT_TRUSTED_PROXIES", default=[])
BRONCOBOT_MCP_TOKEN = env.str("BRONCOBOT_MCP_TOKEN", "")
BRONCOBOT_MAX_BACKLOG = number("BRONCOBOT_MAX_BACKLOG", 300)
BRONCOBOT_RETENTION_DAYS = number("BRONCOBOT_RETENTION_DAYS", 180)
