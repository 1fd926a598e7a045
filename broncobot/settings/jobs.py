"""Celery: Redis is the broker when there is one, otherwise PostgreSQL."""

from typing import Any

from psycopg.conninfo import make_conninfo

from broncobot.postgres import EmbeddedPostgres

from .environment import HOME, env

TICK_SECONDS = 3
REDIS_URL = env.str("REDIS_URL", "")

CELERY_BROKER_URL = REDIS_URL or "pgmq://"
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any] = (
    {}
    if REDIS_URL
    else {
        "conn_string": make_conninfo(env.str("DATABASE_URL", "") or EmbeddedPostgres(HOME).conninfo),
        "init_extension": False,
        "pool_size": 4,
        "wait_time_seconds": 0,
        "polling_interval": 0.2,
    }
)
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
# The schedule has one entry and no state worth a file.
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"
CELERY_BEAT_SCHEDULE = {
    "tick": {"task": "broncobot.tasks.tick", "schedule": TICK_SECONDS, "options": {"expires": 30}}
}
