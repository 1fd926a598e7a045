"""System checks that stop a start with a hint. Those that connect run only with `--database`."""

from typing import Any

import psycopg
from django.conf import settings
from django.core.checks import CheckMessage, Error, register
from django.core.exceptions import ImproperlyConfigured
from django.db import connection

from corpus import embedders

from .logs import without_secrets

OLDEST_PGVECTOR = [0, 8]  # for iterative index scans
REDIS_SECONDS = 2


@register("settings")
def check_settings(**kwargs: Any) -> list[CheckMessage]:
    return [
        Error(f"{name} cannot be read.", hint, id="broncobot.E001")
        for name, hint in settings.UNREADABLE_SETTINGS.items()
    ]


@register("settings")
def check_embedder(**kwargs: Any) -> list[CheckMessage]:
    provider = settings.EMBEDDING_PROVIDER
    if provider not in embedders.DEFAULT_MODELS:
        hint = f"Choose one of {', '.join(embedders.DEFAULT_MODELS)}."
        return [Error(f"EMBEDDING_PROVIDER is {provider!r}, which is unknown.", hint, id="broncobot.E002")]
    if not embedders.key_for(provider):
        key = "GOOGLE_API_KEY" if provider == "gemini" else "EMBEDDING_API_KEY or OPENAI_API_KEY"
        hint = f"Set {key}, or set EMBEDDING_PROVIDER to local."
        return [Error(f"EMBEDDING_PROVIDER is {provider}, which needs a key.", hint, id="broncobot.E003")]
    return []


@register("postgres")
def check_database(databases: Any = None, **kwargs: Any) -> list[CheckMessage]:
    if not (databases and settings.DATABASE_URL):
        return []
    try:
        # Not through the pool, which would retry for half a minute and hide the reason.
        with psycopg.connect(**connection.get_connection_params()) as database:
            vector = database.execute(
                """SELECT coalesce(installed_version, default_version)
                   FROM pg_available_extensions WHERE name = 'vector'"""
            ).fetchone()
    except (psycopg.Error, ImproperlyConfigured) as error:
        hint = "Check its host, port, database name, user and password, or unset it to use the embedded one."
        return [Error(f"DATABASE_URL cannot be reached: {_reason(error)}", hint, id="broncobot.E004")]
    if not vector or [int(part) for part in vector[0].split(".")[:2]] < OLDEST_PGVECTOR:
        hint = "Install it on the server. If an older one is in use, then run ALTER EXTENSION vector UPDATE."
        return [Error("DATABASE_URL has no pgvector 0.8 or newer.", hint, id="broncobot.E005")]
    return []


@register("redis")
def check_redis(databases: Any = None, **kwargs: Any) -> list[CheckMessage]:
    if databases and settings.REDIS_URL and (reason := redis_failure()):
        hint = "Check its host, port and password, or unset it to queue jobs in PostgreSQL."
        return [Error(f"REDIS_URL cannot be reached: {reason}", hint, id="broncobot.E006")]
    return []


def redis_failure() -> str:
    """Why Redis does not answer, or nothing."""
    import redis  # most installations never need it

    patience = {"socket_timeout": REDIS_SECONDS, "socket_connect_timeout": REDIS_SECONDS, "retry": None}
    try:
        with redis.Redis.from_url(settings.REDIS_URL, **patience) as client:
            client.ping()
    except (redis.RedisError, ValueError, TypeError) as error:
        return _reason(error)
    return ""


def _reason(error: Exception) -> str:
    return without_secrets(str(error).partition("\n")[0]) or type(error).__name__
