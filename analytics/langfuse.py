"""Langfuse's public API."""

import base64
import json
import urllib.request
from typing import Any

from django.conf import settings
from django.core import checks

TIMEOUT_SECONDS = 10


def is_configured() -> bool:
    return bool(settings.LANGFUSE_PUBLIC_KEY and settings.LANGFUSE_SECRET_KEY)


def check_keys(**kwargs: Any) -> list[checks.Warning]:
    if bool(settings.LANGFUSE_PUBLIC_KEY) == bool(settings.LANGFUSE_SECRET_KEY):
        return []
    hint = "Set both LANGFUSE_PUBLIC_KEY and LANGFUSE_SECRET_KEY."
    return [checks.Warning("Nothing is sent to Langfuse, since a key is missing.", hint, id="analytics.W001")]


def url(path: str) -> str:
    return f"{settings.LANGFUSE_BASE_URL}/api/public/{path}"


def authorization() -> dict[str, str]:
    keys = f"{settings.LANGFUSE_PUBLIC_KEY}:{settings.LANGFUSE_SECRET_KEY}"
    return {"Authorization": f"Basic {base64.b64encode(keys.encode()).decode()}"}


def send_score(trace_id: str, name: str, value: float) -> None:
    """Sending it twice leaves one score, since its id is the same."""
    score = {"id": f"{trace_id}-{name}", "traceId": trace_id, "name": name, "value": value}
    body = json.dumps(score | {"dataType": "NUMERIC"}).encode()
    request = urllib.request.Request(url("scores"), body, {"Content-Type": "application/json"})
    for header in authorization().items():
        request.add_unredirected_header(*header)
    urllib.request.urlopen(request, timeout=TIMEOUT_SECONDS).close()
