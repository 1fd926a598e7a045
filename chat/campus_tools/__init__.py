"""Tools over the campus's facts."""

from chat.tools import Tool

TOOLS: list[Tool] = []
