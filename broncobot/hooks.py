"""How the wiring reaches the apps: through optional functions, such as `tasks.tick`."""

from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from typing import Any

APPS = ("corpus", "campus", "scraper", "helpdesk", "chat", "analytics")


def app_hooks(module: str, function: str) -> dict[str, Callable[..., Any]]:
    modules = {app: import_module(f"{app}.{module}") for app in APPS if find_spec(f"{app}.{module}")}
    return {app: getattr(found, function) for app, found in modules.items() if hasattr(found, function)}
