"""Language models. An SDK is imported only when its provider is first used."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.module_loading import import_string

from campus.models import Profile
from chat import budget
from chat.models import Fallback
from chat.workers import spawn

from .base import Dialogue
from .config import Config, configured
from .failures import ProviderError
from .messages import Prompt, Round, Usage

__all__ = ["Completion", "Prompt", "ProviderError", "complete", "dialogue_class", "is_configured"]


@dataclass(frozen=True)
class Completion:
    text: str
    usage: Usage


def is_configured() -> bool:
    return configured() is not None


def dialogue_class(config: Config) -> type[Dialogue]:
    return import_string(config.provider.dialogue)


def complete(prompt: str, *, budgeted: bool = True, tools: Sequence[dict[str, Any]] = ()) -> Completion:
    """One call, and no tool is run. If `budgeted`, it counts towards the cap on dollars and stops at it."""
    config, today = configured(), Profile.current().now().date()
    if not config:
        raise ProviderError(Fallback.UNREACHABLE)
    if budgeted and not budget.has_dollars(today):
        raise ProviderError(Fallback.DOLLAR_CAP)
    parts: list[str] = []
    round = Round(lambda text, citations: parts.append(text))
    try:
        spawn(dialogue_class(config)(config, Prompt("", [prompt], tools)).respond(round)).result()
    finally:
        if budgeted:
            budget.spend(today, round.usage.cost)
    return Completion("".join(parts), round.usage)
