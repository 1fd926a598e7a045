"""Traces and scores sent to a collector."""

import os

from django.core.exceptions import ImproperlyConfigured

from .environment import env, number

_collector = env.str("OTEL_EXPORTER_OTLP_ENDPOINT", "").rstrip("/")
OTLP_TRACES_URL = env.str("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", "") or (
    _collector and f"{_collector}/v1/traces"
)

LANGFUSE_PUBLIC_KEY = env.str("LANGFUSE_PUBLIC_KEY", "")
LANGFUSE_SECRET_KEY = env.str("LANGFUSE_SECRET_KEY", "")
LANGFUSE_BASE_URL = (env.str("LANGFUSE_BASE_URL", "") or "https://cloud.langfuse.com").rstrip("/")
# Ignoring it would send a private server's traces to the cloud.
if os.environ.get("LANGFUSE_HOST") and not env.str("LANGFUSE_BASE_URL", ""):
    raise ImproperlyConfigured("LANGFUSE_HOST is no longer read. Rename it to LANGFUSE_BASE_URL.")

BRONCOBOT_SCORED_SHARE = number("BRONCOBOT_SCORED_SHARE", 0.05, most=1)
