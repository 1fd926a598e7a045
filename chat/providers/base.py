"""What the agent needs of a provider, in no provider's terms."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.conf import settings
from opentelemetry.trace import SpanKind

from chat.models import Fallback
from chat.tracing import tracer

from . import silence
from .config import Config

logger = logging.getLogger(__name__)

MAX_OUTPUT_TOKENS = 4096
CACHE_READ_RATE, CACHE_WRITE_RATE = 0.1, 1.25


class ProviderError(Exception):
    def __init__(self, reason: Fallback) -> None:
        super().__init__(reason.label)
        self.reason = reason


@dataclass
class Usage:
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float = 0.0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            self.input_tokens + other.input_tokens,
            self.output_tokens + other.output_tokens,
            self.cost + other.cost,
        )


@dataclass(frozen=True)
class Prompt:
    system: str
    messages: Sequence[str]
    """The student's and the assistant's in turn, beginning and ending with the student's."""
    tools: Sequence[dict[str, Any]] = ()
    """Each with a `name`, a `description` and JSON Schema `parameters`."""
    web_domains: Sequence[str] = ()

    def turns(self) -> list[dict[str, Any]]:
        return [
            {"role": ("user", "assistant")[n % 2], "content": said} for n, said in enumerate(self.messages)
        ]


@dataclass(frozen=True)
class Request:
    """A tool call that the model asks for."""

    id: str
    name: str
    arguments: object


@dataclass(frozen=True)
class Excerpt:
    """A passage as the model sees it."""

    number: int
    """From 1, in the order that the model is given them."""
    title: str
    about: str
    lines: list[str]


@dataclass(frozen=True)
class Outcome:
    request: Request
    excerpts: Sequence[Excerpt] = ()
    error: str = ""


@dataclass(frozen=True)
class Citation:
    """Of an excerpt by its number, or of a page that the provider's own web search found."""

    number: int = 0
    text: str = ""
    url: str = ""
    title: str = ""


@dataclass(frozen=True)
class WebSearch:
    query: str
    pages: dict[str, str]


@dataclass
class Round:
    """One call to the model. It is filled in as the reply comes, so a failed one is still paid for."""

    write: Callable[[str, Sequence[Citation]], None]
    may_use_tools: bool = True
    requests: list[Request] = field(default_factory=list)
    web_searches: list[WebSearch] = field(default_factory=list)
    usage: Usage = field(default_factory=Usage)


class Dialogue(ABC):
    """One answer's exchange with a model. Making one may import an SDK, so do that off the event loop."""

    how_to_cite: str

    def __init__(self, config: Config, prompt: Prompt) -> None:
        self.config, self.prompt, self.messages = config, prompt, prompt.turns()

    async def respond(self, round: Round) -> None:
        """Stream the model's next message. Every way of failing is a ProviderError."""
        attributes = {
            "gen_ai.operation.name": "chat",
            "gen_ai.provider.name": self.config.provider,
            "gen_ai.request.model": self.config.model,
        }
        name = f"chat {self.config.model}"
        with tracer.start_as_current_span(name, kind=SpanKind.CLIENT, attributes=attributes) as span:
            try:
                async with silence.at_most(settings.LLM_TIMEOUT) as alive:
                    await self.stream(round, alive)
            except ProviderError:
                raise
            except Exception as error:  # the SDK, its HTTP client and its parser each raise their own kinds
                # A provider's message may repeat the key or the question, so only its kind is logged.
                status = getattr(error, "status_code", None)
                logger.warning("%s failed: %s %s", self.config.provider, type(error).__name__, status or "")
                raise ProviderError(_reason(error, status, begun=round.usage.input_tokens > 0)) from None
            finally:
                span.set_attribute("gen_ai.usage.input_tokens", round.usage.input_tokens)
                span.set_attribute("gen_ai.usage.output_tokens", round.usage.output_tokens)
                span.set_attribute("gen_ai.usage.cost", round.usage.cost)

    @abstractmethod
    async def stream(self, round: Round, alive: Callable[[], None]) -> None:
        """Call `alive` at every event."""

    @abstractmethod
    def report(self, outcomes: Sequence[Outcome]) -> None:
        """Add the results of the last round's requests."""

    def priced(self, fresh: int, output: int, cache_read: int = 0, cache_write: int = 0) -> Usage:
        billed = fresh + CACHE_READ_RATE * cache_read + CACHE_WRITE_RATE * cache_write
        cost = (billed * self.config.input_price + output * self.config.output_price) / 1e6
        return Usage(fresh + cache_read + cache_write, output, cost)


def _reason(error: Exception, status: int | None, begun: bool) -> Fallback:
    kind = type(error).__name__  # the two SDKs name their errors alike
    if "Timeout" in kind or status in (408, 504):
        return Fallback.TIMEOUT
    if status in (401, 403):
        return Fallback.KEY_REFUSED
    if status == 429 or (status or 0) >= 500 or "overloaded_error" in str(getattr(error, "body", "")):
        return Fallback.OVERLOADED
    if (status or 0) >= 400:
        return Fallback.REJECTED
    return Fallback.UNREACHABLE if kind == "APIConnectionError" and not begun else Fallback.BROKE_OFF
