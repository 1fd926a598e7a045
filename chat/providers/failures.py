"""Why a call failed. The two SDKs name and shape their errors alike."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from chat.models import Fallback

DETAIL_CHARS = 400
USUAL_WAIT = 0.5
# OpenAI reports it with a 429 and Anthropic with a 400, so the status does not tell.
NO_CREDIT = re.compile(r"insufficient_quota|credit balance")


class ProviderError(Exception):
    def __init__(self, reason: Fallback, detail: str = "") -> None:
        super().__init__(f"{reason.label}: {detail}" if detail else reason.label)
        self.reason, self.detail = reason, detail


def status_of(error: Exception) -> int:
    return getattr(error, "status_code", None) or 0


def reason_for(error: Exception, begun: bool) -> Fallback:
    kind, status, said = type(error).__name__, status_of(error), described(error)
    if "Timeout" in kind or status in (408, 504):
        return Fallback.TIMEOUT
    if status == 402 or NO_CREDIT.search(said):
        return Fallback.NO_CREDIT
    if status in (401, 403):
        return Fallback.KEY_REFUSED
    if status == 429 or status >= 500 or "overloaded_error" in said:
        return Fallback.OVERLOADED
    if status >= 400:
        return Fallback.REJECTED
    return Fallback.UNREACHABLE if kind == "APIConnectionError" and not begun else Fallback.BROKE_OFF


def described(error: Exception) -> str:
    """The provider's own status, code and message."""
    body: Any = getattr(error, "body", None)
    body = body[0] if isinstance(body, list) and body else body  # Gemini sends a list of one
    body = body.get("error", body) if isinstance(body, dict) else body
    if not isinstance(body, dict):
        body = {"message": body or error.__cause__ or error}
    codes = (body.get(name) for name in ("code", "status", "type"))
    code = next((code for code in codes if code and isinstance(code, str)), type(error).__name__)
    return f"{status_of(error) or ''} {code}: {body.get('message') or body}".strip(": ")


def without(secrets: Iterable[str], text: str) -> str:
    """A provider's message may repeat the key or the question."""
    for secret in sorted(secrets, key=len, reverse=True):
        text = re.sub(rf"(?<!\w){re.escape(secret)}(?!\w)", "…", text) if secret in text else text
    return " ".join(text.replace("\0", "").split())[:DETAIL_CHARS]


def wait_asked(error: Exception) -> float:
    """Seconds. A Retry-After that gives a date is taken for a long wait."""
    headers = getattr(getattr(error, "response", None), "headers", {})
    with suppress(ValueError):
        return float(headers.get("retry-after-ms", 0)) / 1000 or float(headers.get("retry-after", USUAL_WAIT))
    return float("inf")
