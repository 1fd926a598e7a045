"""One JSON object a line, with no secret and nothing that a student wrote."""

import json
import logging
import os
import re
import traceback
from datetime import UTC, datetime
from typing import Any

SECRET_NAME = re.compile(r"(KEY|TOKEN|PASSWORD|SECRET|HEADERS)$")
SHORTEST_SECRET = 6
PASSWORD = re.compile(r"(://[^/\s:@]*:)\S+(?=@)|(password=)(?:'[^']*'|\S+)")


def without_secrets(text: str) -> str:
    for name, value in os.environ.items():
        if SECRET_NAME.search(name) and len(value) >= SHORTEST_SECRET:
            text = text.replace(value, "***")
    return PASSWORD.sub(r"\1\2***", text)


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry: dict[str, Any] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "severity": record.levelname,
            "logger": record.name,
            "process": record.process,
            "message": without_secrets(record.getMessage()),
        }
        if record.name == "django.request" and hasattr(record, "request"):
            # The route, since a path may hold a conversation's token.
            match = record.request.resolver_match
            entry["message"] = f"{record.request.method} {f'/{match.route}' if match else '(no route)'}"
            entry["status"] = getattr(record, "status_code", None)
        if record.name == "celery.app.trace" and record.exc_info and hasattr(record, "data"):
            entry["message"] = f"The task {record.data['name']} failed"  # Celery's own quotes the error
        if record.exc_info and record.exc_info[1]:
            entry["errors"] = _chain(record.exc_info[1])
        return json.dumps(entry)


def _chain(error: BaseException | None) -> list[dict[str, Any]]:
    """Each error's type and stack. Its message is left out: a library may quote the question in it."""
    chain: list[BaseException] = []
    while error and error not in chain:
        chain.append(error)
        error = error.__cause__ or error.__context__
    return [{"type": type(each).__name__, "stack": _stack(each)} for each in chain]


def _stack(error: BaseException) -> list[str]:
    frames = traceback.walk_tb(error.__traceback__)
    return [f"{frame.f_globals.get('__name__')}:{line} {frame.f_code.co_name}" for frame, line in frames]
