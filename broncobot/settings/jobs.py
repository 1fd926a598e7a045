"""Celery: Redis is the broker when there is one, otherwise PostgreSQL."""

from typing import Any

from psycopg import ProgrammingError
from psycopg.conninfo import make_conninfo

from broncobot.postgres import EmbeddedPostgres

from .base import DATABASE_URL
from .environment import HOME, UNREADABLE_SETTINGS, url


def _as_keywords(database_url: str) -> str:
    try:
        return make_conninfo(database_url)
    except ProgrammingError:  # its message would quote the password
        UNREADABLE_SETTINGS["DATABASE_URL"] = (
            "Percent-encode special characters, and use only libpq's options."
        )
        return ""


TICK_SECONDS = 3
REDIS_URL = url("REDIS_URL", "redis://:password@host:6379/0", "redis", "rediss")

CELERY_BROKER_URL = REDIS_URL or "pgmq://localhost"  # pgmq connects by conn_string, but warns of no host
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any] = (
    {"socket_timeout": 10, "socket_connect_timeout": 10}
    if REDIS_URL
    else {
        "conn_string": _as_keywords(DATABASE_URL) if DATABASE_URL else EmbeddedPostgres(HOME).conninfo,
        "init_extension": False,
        "pool_size": 4,
        "wait_time_seconds": 0,
        "polling_interval": 0.2,
    }
)
if REDIS_URL.startswith("rediss:"):
    CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": "required"}  # Celery would accept any certificate
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
# The schedule has one entry and no state worth a file.
CELERY_BEAT_SCHEDULER = "broncobot.beat:Scheduler"
CELERY_BEAT_SCHEDULE = {
    "tick": {"task": "broncobot.tasks.tick", "schedule": TICK_SECONDS, "options": {"expires": 30}}
}
