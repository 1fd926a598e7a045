"""Language models. An SDK is imported only when its provider is first used."""

from dataclasses import dataclass

from campus.models import Profile
from chat import budget
from chat.models import Fallback
from chat.workers import spawn

from .base import Dialogue, Prompt, ProviderError, Round, Usage
from .config import Config, configured

__all__ = ["Completion", "ProviderError", "complete", "dialogue_class", "is_configured"]


@dataclass(frozen=True)
class Completion:
    text: str
    usage: Usage


def is_configured() -> bool:
    return configured() is not None


def dialogue_class(config: Config) -> type[Dialogue]:
    if config.provider == "anthropic":
        from .claude import Claude

        return Claude
    from .openai import ChatCompletions

    return ChatCompletions


def complete(prompt: str, *, budgeted: bool = True) -> Completion:
    """One call with no tools. If `budgeted`, it counts towards the daily cap on dollars and stops at it."""
    config, today = configured(), Profile.current().now().date()
    if not config:
        raise ProviderError(Fallback.UNREACHABLE)
    if budgeted and not budget.has_dollars(today):
        raise ProviderError(Fallback.DOLLAR_CAP)
    parts: list[str] = []
    round = Round(lambda text, citations: parts.append(text))
    try:
        spawn(dialogue_class(config)(config, Prompt("", [prompt])).respond(round)).result()
    finally:
        if budgeted:
            budget.spend(today, round.usage.cost)
    return Completion("".join(parts), round.usage)
