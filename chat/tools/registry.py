from functools import lru_cache

from campus import store
from campus.lookups.registry import LOOK_UPS
from campus.models import Office

from .base import Tool
from .pages import READ, SEARCH
from .records import as_tool

TOOLS: dict[str, Tool] = {tool.name: tool for tool in (SEARCH, READ, *map(as_tool, LOOK_UPS))}


def offered() -> list[Tool]:
    version = (*store.version(), Office.objects.in_use().exists())
    return [tool for name, tool in TOOLS.items() if _has_data(name, version)]


@lru_cache(maxsize=64)
def _has_data(name: str, version: tuple) -> bool:
    return TOOLS[name].available()
