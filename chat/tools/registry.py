from chat import campus_tools

from .base import Tool
from .pages import READ, SEARCH

TOOLS: dict[str, Tool] = {tool.name: tool for tool in (SEARCH, READ, *campus_tools.TOOLS)}


def offered() -> list[Tool]:
    return [tool for tool in TOOLS.values() if tool.available()]
