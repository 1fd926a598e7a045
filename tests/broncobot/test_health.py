import time
from datetime import timedelta

import pytest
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
