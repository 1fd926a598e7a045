from contextlib import suppress
from typing import Any

from celery import beat
from django.db import Error, connection


class Scheduler(beat.Scheduler):
    """Celery's in-memory scheduler, with a heartbeat for /api/health."""

    def apply_entry(self, entry: Any, producer: Any = None) -> None:
        from .models import Heartbeat  # needs the apps loaded

        super().apply_entry(entry, producer)
        with suppress(Error):  # beat outlives an outage of the database
            Heartbeat.record("beat")
        connection.close()
