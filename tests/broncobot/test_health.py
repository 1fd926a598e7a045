import time
from datetime import timedelta

import psycopg
import pytest
from django.db import connection
from django.utils import timezone

from broncobot import health
from broncobot.models import Heartbeat


@pytest.mark.parametrize(
    ("uptime", "heard", "expected"),
    [
        (0, [], ("ok", "starting", "starting")),
        (600, ["worker", "beat"], ("ok", "ok", "ok")),
        (600, ["beat"], ("degraded", "down", "ok")),
        (600, [], ("degraded", "unknown", "down")),
    ],
)
def test_health_names_the_silent_service(transactional_db, client, monkeypatch, uptime, heard, expected):
    monkeypatch.setattr(health, "_started", time.monotonic() - uptime)
    for service in ("worker", "beat"):
        Heartbeat(service, timezone.now() - timedelta(minutes=5)).save()
    for service in heard:
        Heartbeat.record(service)
    reply = client.get("/api/health")
    health._indexing.result()
    assert reply.status_code == 200
    assert tuple(reply.json()[part] for part in ("status", "worker", "beat")) == expected


@pytest.mark.parametrize("path", ["/api/health", "/chat"])
def test_the_first_request_after_the_database_dropped_every_connection_succeeds(
    transactional_db, client, path
):
    pool = connection.pool
    for spare in [pool.getconn() for _ in range(8)]:
        pool.putconn(spare)
    connection.close()
    with psycopg.connect(**connection.get_connection_params()) as database:
        database.execute(
            """SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity
               WHERE datname = current_database() AND pid <> pg_backend_pid()"""
        )
    assert client.get(path).status_code == 200
    if health._indexing:
        health._indexing.result()
