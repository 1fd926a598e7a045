"""/api/health. It answers within a few seconds whatever is down."""

import shutil
import time
from concurrent.futures import Future, ThreadPoolExecutor, wait
from datetime import timedelta
from typing import Any

import psycopg
from django.conf import settings
from django.db import DatabaseError, InterfaceError, OperationalError, connection
from django.db.models.functions import Now
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from chat import limits, storage
from corpus.models import Chunk, Document, Revision
from corpus.search import index

from .checks import redis_failure
from .hooks import app_hooks
from .models import Heartbeat

SILENCE = timedelta(seconds=60)
DATABASE_SECONDS = 3
INDEX_SECONDS = 0.3
LEAST_FREE_BYTES = 50 * 1024 * 1024
COUNTS = ("documents", "chunks", "pending", "waiting")
PARTS = ("database", "storage", "broker", "worker", "beat", "index", "load")

_started = time.monotonic()
_indexer = ThreadPoolExecutor(1, "index")
_indexing: Future[None] | None = None


class HealthSerializer(serializers.Serializer):
    status = serializers.CharField(
        help_text="ok; degraded if a part is down, low or overloaded; down if the database or its storage is."
    )
    documents = serializers.IntegerField(allow_null=True)
    chunks = serializers.IntegerField(allow_null=True)
    pending = serializers.IntegerField(
        allow_null=True, help_text="0 once loading, embedding and extraction are done."
    )
    waiting = serializers.IntegerField(allow_null=True, help_text="Requests in line at this server.")
    database = serializers.CharField(help_text="ok or down.")
    storage = serializers.CharField(help_text="ok; low if the disk is nearly full; down if writes fail.")
    broker = serializers.CharField(help_text="ok, down or unknown.")
    worker = serializers.CharField(help_text="ok, starting, down or unknown.")
    beat = serializers.CharField(help_text="ok, starting, down or unknown.")
    index = serializers.CharField(help_text="This server's keyword index: ok, updating, down or unknown.")
    load = serializers.CharField(
        help_text="ok; busy if requests wait in line; overloaded if some are refused; or unknown."
    )


@extend_schema(responses={200: HealthSerializer, 503: HealthSerializer})
@api_view(["GET"])
def health(request: Request) -> Response:
    """The state of each part. The status is 503 only if this server cannot answer students."""
    headers = {"Cache-Control": "no-store"}
    try:
        _reach_database()
        report = _report()
        return Response(report, 503 if report["status"] == "down" else 200, headers=headers)
    except (psycopg.OperationalError, OperationalError, InterfaceError):
        unknown = dict.fromkeys(COUNTS) | dict.fromkeys(PARTS, "unknown")
        return Response({"status": "down", **unknown, "database": "down"}, 503, headers=headers)


def _reach_database() -> None:
    pool = connection.pool  # type: ignore[attr-defined]
    pool.open()
    pool.check()  # drops dead connections, so that the one taken next is live
    pool.putconn(pool.getconn(DATABASE_SECONDS))


def _report() -> dict[str, Any]:
    broker = "down" if settings.REDIS_URL and redis_failure() else "ok"
    waiting = limits.waiting()
    parts = {
        "database": "ok",
        "storage": _storage(),
        "broker": broker,
        **_background(broker),
        "index": _index(),
        "load": "overloaded" if limits.is_overloaded() else "busy" if waiting else "ok",
    }
    status = "degraded" if {"down", "low", "overloaded"} & set(parts.values()) else "ok"
    return {
        "status": "down" if parts["storage"] == "down" else status,
        "documents": Document.objects.live().count(),
        "chunks": Chunk.objects.live().count(),
        "pending": sum(count() for count in app_hooks("tasks", "pending").values()),
        "waiting": waiting,
        **parts,
    }


def _storage() -> str:
    try:
        Heartbeat.record("web")
    except DatabaseError as error:
        if not storage.cannot_write(error):
            raise
        return "down"
    if storage.is_failing():
        return "down"
    return "low" if shutil.disk_usage(settings.BRONCOBOT_HOME).free < LEAST_FREE_BYTES else "ok"


def _background(broker: str) -> dict[str, str]:
    """A worker shows itself by running beat's ticks, so with no ticks nothing is known of it."""
    heard = set(Heartbeat.objects.filter(at__gt=Now() - SILENCE).values_list("service", flat=True))
    silent = "starting" if time.monotonic() - _started < SILENCE.total_seconds() else "down"
    states = {service: "ok" if service in heard else silent for service in ("worker", "beat")}
    if states["worker"] == "down" and "down" in (states["beat"], broker):
        states["worker"] = "unknown"
    return states


def _index() -> str:
    """Brings the index up to date as a search would, but does not wait for a long update."""
    global _indexing
    if _indexing is None or _indexing.done():
        _indexing = _indexer.submit(_update_index)
    update = _indexing
    if wait([update], INDEX_SECONDS).not_done:
        return "updating"
    return "down" if update.exception() else "ok"


def _update_index() -> None:
    try:
        revision = Revision.current()
        index.snapshot(revision.epoch, revision.number)
    finally:
        connection.close()
