"""Traces and scores sent to a collector."""

from .environment import env, number

_collector = env.str("OTEL_EXPORTER_OTLP_ENDPOINT", "").rstrip("/")
OTLP_TRACES_URL = env.str("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", "") or (
    _collector and f"{_collector}/v1/traces"
)

LANGFUSE_PUBLIC_KEY = env.str("LANGFUSE_PUBLIC_KEY", "")
LANGFUSE_SECRET_KEY = env.str("LANGFUSE_SECRET_KEY", "")
LANGFUSE_BASE_URL = (
    env.str("LANGFUSE_BASE_URL", "") or env.str("LANGFUSE_HOST", "") or "https://cloud.langfuse.com"
).rstrip("/")

BRONCOBOT_SCORED_SHARE = number("BRONCOBOT_SCORED_SHARE", 0.05, most=1)
