"""The look-ups over the campus's records, as tools."""

from dataclasses import replace
from typing import Any

from campus.lookups.base import LookUp, ToolArguments
from campus.lookups.findings import Finding, written
from campus.models import Office
from campus.models.records import RecordQuerySet

from .base import Call, Tool, ToolResult
from .pages import search_pages


def as_tool(look_up: LookUp) -> Tool:
    """It searches the pages when the records do not say."""

    def run(checked: ToolArguments) -> ToolResult:
        if finding := look_up.find(checked):
            return _result(finding)
        values = checked.model_dump(exclude_defaults=True).values()
        words = [word for value in values for word in (value if isinstance(value, list) else [value])]
        asked = [word.replace("_", " ") for word in words if isinstance(word, str)]
        result = search_pages(" ".join([*asked, look_up.search_for])[:500])
        return replace(result, data={"found": False} | look_up.otherwise | result.data)

    def available() -> bool:
        return (
            Office.objects.in_use() if look_up.model is Office else RecordQuerySet(look_up.model).live()
        ).exists()

    return Tool(look_up.name, look_up.description, look_up.arguments, run, available, look_up.activity)


def attempt(look_up: LookUp, **arguments: Any) -> Call | None:
    """For the router, which leaves searching to the pipeline: None if the records do not say."""
    call = replace(as_tool(look_up), run=lambda checked: _result(look_up.find(checked))).call(arguments)
    return call if call.result.finding else None


def _result(finding: Finding | None) -> ToolResult:
    if not finding:
        return ToolResult()
    return ToolResult(finding.data, written(finding.statements)[1], finding.cards, finding=finding)
