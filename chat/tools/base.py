import json
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from django.utils.translation import gettext_noop
from pydantic import ValidationError
from pydantic_core import to_jsonable_python

from campus.lookups.base import ToolArguments
from campus.lookups.findings import Finding
from chat.safety.redaction import redact
from chat.tracing import tracer
from corpus.citing import Passage
from corpus.search import Results


@dataclass(frozen=True)
class ToolResult:
    data: dict[str, Any] = field(default_factory=dict)
    """The body of the HTTP and MCP reply. The model sees it too, and it counts as support for facts."""
    passages: list[Passage] = field(default_factory=list)
    cards: list[dict[str, Any]] = field(default_factory=list)
    """For the page to draw; each has a `type`."""
    search: Results | None = None
    """Set if the passages came from a search."""
    finding: Finding | None = None
    """Set if they came from the campus's records."""

    def as_json(self) -> dict[str, Any]:
        passages = [
            {"url": p.url, "title": p.title, "section": p.section, "text": p.text, "checked_at": p.checked_at}
            | {"scope": str(p.scope)}
            | ({"page": p.hit.document_id, "position": p.hit.position} if p.hit else {})
            | ({"confidence": p.hit.confidence} if p.hit and self.search else {})
            for p in self.passages
        ]
        return to_jsonable_python({"passages": passages, "cards": self.cards} | self.data)


class BadArgumentsError(ValueError):
    def __init__(self, fields: dict[str, str]) -> None:
        super().__init__("; ".join(f"{name}: {problem}" for name, problem in fields.items()))
        self.fields = fields


@cache
def _schema(arguments: type[ToolArguments]) -> dict[str, Any]:
    return arguments.model_json_schema()


def _redacted(value: Any) -> Any:
    """An argument may go on to a hosted embedder and to the tracer."""
    if isinstance(value, list):
        return list(map(_redacted, value))
    return redact(value) if type(value) is str else value


@dataclass(frozen=True)
class Call:
    tool: str
    arguments: dict[str, Any]
    result: ToolResult
    ms: int


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    arguments: type[ToolArguments]
    run: Callable[[Any], ToolResult]
    """Takes an instance of `arguments`. It may block, and must change nothing."""
    available: Callable[[], bool] = lambda: True
    """Whether it has data, and so is offered."""
    activity: str = gettext_noop("Looking it up")
    """What the student sees while it runs."""

    def describe(self) -> dict[str, Any]:
        return {"name": self.name, "description": self.description, "parameters": _schema(self.arguments)}

    def call(self, arguments: object) -> Call:
        """Check and redact the arguments, then run, timed and traced."""
        try:
            checked = self.arguments.model_validate(arguments)
        except ValidationError as error:
            problems = {".".join(map(str, e["loc"])) or "arguments": e["msg"] for e in error.errors()}
            raise BadArgumentsError(problems) from None
        checked = checked.model_copy(
            update={name: _redacted(getattr(checked, name)) for name in checked.model_fields_set}
        )
        given = checked.model_dump(mode="json", exclude_defaults=True)
        attributes = {
            "gen_ai.operation.name": "execute_tool",
            "gen_ai.tool.name": self.name,
            "gen_ai.tool.call.arguments": json.dumps(given),
        }
        started = time.perf_counter()
        with tracer.start_as_current_span(f"execute_tool {self.name}", attributes=attributes):
            result = self.run(checked)
        return Call(self.name, given, result, round((time.perf_counter() - started) * 1000))
