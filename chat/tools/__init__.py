"""What a tool is. `chat.tools.registry` lists them for the agent, the HTTP API and MCP."""

from campus.lookups.base import ToolArguments
from corpus.citing import Passage

from .base import BadArgumentsError, Call, Tool, ToolResult
from .pages import search_pages

__all__ = ["BadArgumentsError", "Call", "Passage", "Tool", "ToolArguments", "ToolResult", "search_pages"]
