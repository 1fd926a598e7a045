"""The tools that a model is offered for one question, and running those that it asks for."""

import asyncio
import logging
from collections.abc import Sequence
from typing import Any

from chat import meaning
from chat.providers.messages import Outcome, Prompt, Request
from chat.tools import BadArgumentsError, Call, Tool
from chat.tools.pages import READ, SEARCH
from chat.tools.registry import offered
from chat.workers import work
from corpus.language.courses import find_codes

from .evidence import Evidence
from .turn import Turn

logger = logging.getLogger(__name__)

CALLS_A_ROUND = 8
NEAREST = 3
LIKENESS = 0.3
# A model does as well without these, and is told if it breaks one.
UNNEEDED = {"title", "default", "minLength", "maxLength", "maximum", "minimum", "additionalProperties"}


def tools_for(turn: Turn, tokens: int) -> list[Tool]:
    """Search and reading, then the look-ups that the question could need, for as long as they fit."""
    asked, used = turn.understood.text, {call.tool for call in turn.calls}
    look_ups = [tool for tool in offered() if tool.name not in (SEARCH.name, READ.name)]
    likeness = {tool.name: _likeness(asked, tool) for tool in look_ups}
    look_ups.sort(key=lambda tool: (tool.name not in used, -likeness[tool.name]))
    is_about_courses = find_codes(asked.upper()) or any(_takes_courses(t) for t in look_ups if t.name in used)
    wanted = [
        tool
        for rank, tool in enumerate(look_ups)
        if tool.name in used
        or (rank < NEAREST and likeness[tool.name] >= LIKENESS)
        or (is_about_courses and _takes_courses(tool))
    ]
    chosen: list[Tool] = []
    for tool in (SEARCH, READ, *wanted):
        if Prompt("", [], list(map(described, (*chosen, tool)))).tokens > tokens:
            break
        chosen.append(tool)
    return chosen


def described(tool: Tool) -> dict[str, Any]:
    return _lean(tool.describe())


def _lean(schema: dict[str, Any]) -> dict[str, Any]:
    return {
        name: _lean(value) if isinstance(value, dict) else value
        for name, value in schema.items()
        if name not in UNNEEDED or isinstance(value, dict)
    }


def _likeness(asked: str, tool: Tool) -> float:
    question, purpose = meaning.vector(asked), meaning.vector(f"{tool.name} {tool.description}")
    return 1.0 if question is None or purpose is None else float(question @ purpose)


def _takes_courses(tool: Tool) -> bool:
    return any(name.startswith(("course", "class")) for name in tool.arguments.model_fields)


async def call_tools(
    turn: Turn, tools: Sequence[Tool], requests: Sequence[Request], evidence: Evidence, tokens: int
) -> list[Outcome]:
    """The calls run together, and each result may take this many tokens."""
    by_name = {tool.name: tool for tool in tools}

    async def attempt(index: int, request: Request) -> Call | str:
        if index >= CALLS_A_ROUND:
            return f"At most {CALLS_A_ROUND} calls can be made at once."
        if not (tool := by_name.get(request.name)):
            return f"There is no such tool. The tools are {', '.join(by_name)}."
        arguments = request.arguments
        if isinstance(arguments, dict) and (url := evidence.address(str(arguments.get("url")))):
            arguments = arguments | {"url": url}
        turn.announce(tool, arguments if isinstance(arguments, dict) else {})
        try:
            return await work(tool.call, arguments)
        except BadArgumentsError as error:
            return str(error)
        except Exception:
            logger.exception("The tool %s failed", tool.name)
            return "The tool failed."

    calls = await asyncio.gather(*(attempt(*numbered) for numbered in enumerate(requests)))
    outcomes = []
    for request, call in zip(requests, calls, strict=True):
        if isinstance(call, str):
            outcomes.append(Outcome(request, error=call))
        else:
            turn.record(call)
            outcomes.append(Outcome(request, await work(evidence.add, call.result, tokens)))
    return outcomes
