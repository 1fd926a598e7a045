"""One answer's exchange with a model: what is the same for every provider."""

import asyncio
import logging
import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from django.conf import settings
from opentelemetry.trace import SpanKind

from chat.models import Fallback
from chat.tracing import tracer

from . import failures, silence
from .config import Config
from .failures import ProviderError
from .messages import Outcome, Prompt, Round, Usage, tokens_in

logger = logging.getLogger(__name__)

MAX_OUTPUT_TOKENS = 4096
REPLY_TOKENS = 500
CACHE_READ_RATE, CACHE_WRITE_RATE = 0.1, 1.25
# A student is better served by a quoted answer now than by a written one after a longer wait.
LONGEST_WAIT = 2
SILENT = "It sent nothing for {:g} seconds. A model that runs without a GPU needs a higher LLM_TIMEOUT."

_learned: dict[Config, frozenset[str]] = {}


class Dialogue(ABC):
    """Making one may import an SDK, so do that off the event loop."""

    how_to_cite: ClassVar[str]
    searches_the_web: ClassVar[bool] = False
    refusals: ClassVar[Mapping[str, str]] = {}
    """By quirk, a pattern for the refusal that shows a model to have it. A model's name does not tell."""

    def __init__(self, config: Config, prompt: Prompt) -> None:
        self.config, self.prompt, self.messages = config, prompt, prompt.turns()
        self.quirks = _learned.get(config, config.provider.quirks)
        self.tokens = prompt.tokens
        self.response: Any = None
        """The HTTP response that is being read."""

    @property
    def room(self) -> int:
        """How many more tokens the model can be sent, and still reply."""
        return self.config.context - self.tokens - REPLY_TOKENS

    @property
    def output_limit(self) -> int:
        return min(MAX_OUTPUT_TOKENS, self.config.context - self.tokens)

    async def respond(self, round: Round) -> None:
        """Stream the model's next message. Every way of failing is a ProviderError."""
        if self.room < -REPLY_TOKENS / 2:
            raise ProviderError(Fallback.TOO_LONG)
        attributes = {
            "gen_ai.operation.name": "chat",
            "gen_ai.provider.name": self.config.provider.name,
            "gen_ai.request.model": self.config.model,
        }
        name = f"chat {self.config.model}"
        with tracer.start_as_current_span(
            name, kind=SpanKind.CLIENT, attributes=attributes, record_exception=False
        ) as span:
            try:
                await self._persist(round)
            finally:
                self.tokens += round.usage.output_tokens
                span.set_attribute("gen_ai.usage.input_tokens", round.usage.input_tokens)
                span.set_attribute("gen_ai.usage.output_tokens", round.usage.output_tokens)
                span.set_attribute("gen_ai.usage.cost", round.usage.cost)

    async def _persist(self, round: Round) -> None:
        """Ask again in another way after a refusal, and once more after passing trouble."""
        retried = False
        while error := await self._attempt(round):
            begun, said = round.usage.input_tokens > 0, failures.described(error)
            reason = failures.reason_for(error, begun)
            shown = (quirk for quirk, pattern in self.refusals.items() if re.search(pattern, said, re.I))
            if not begun and (quirk := next((each for each in shown if each not in self.quirks), None)):
                self.quirks |= {quirk}
                continue
            passing = reason in (Fallback.OVERLOADED, Fallback.UNREACHABLE) and not (begun or retried)
            if passing and (wait := failures.wait_asked(error)) <= LONGEST_WAIT:
                retried = await asyncio.sleep(wait, True)
                continue
            status = failures.status_of(error) or ""
            logger.warning("%s failed: %s %s", self.config.provider.name, type(error).__name__, status)
            raise ProviderError(reason, failures.without([self.config.key, *self.prompt.messages], said))

    async def _attempt(self, round: Round) -> Exception | None:
        try:
            async with silence.at_most(settings.LLM_TIMEOUT, self._received):
                await self.stream(round)
        except ProviderError:
            raise
        except TimeoutError:
            return TimeoutError(SILENT.format(settings.LLM_TIMEOUT))
        except Exception as error:  # the SDK, its HTTP client and its parser each raise their own kinds
            return error
        finally:
            if self.response is not None:  # the request was accepted, however its reply then went
                _learned[self.config] = self.quirks | _learned.get(self.config, self.quirks)
        return None

    def _received(self) -> object:
        """Bytes and not events, since the SDKs swallow the pings that say a model is still thinking."""
        return self.response and (id(self.response), self.response.num_bytes_downloaded)

    def report(self, outcomes: Sequence[Outcome]) -> None:
        """Add the results of the last round's requests."""
        for outcome in outcomes:
            self.tokens += sum(excerpt.tokens for excerpt in outcome.excerpts) or tokens_in(outcome.remark)
        self.messages += self.messages_for(outcomes)

    @abstractmethod
    async def stream(self, round: Round) -> None:
        """Sets `response` as soon as there is one."""

    @abstractmethod
    def messages_for(self, outcomes: Sequence[Outcome]) -> list[dict[str, Any]]: ...

    def priced(self, fresh: int, output: int, cache_read: int = 0, cache_write: int = 0) -> Usage:
        billed = fresh + CACHE_READ_RATE * cache_read + CACHE_WRITE_RATE * cache_write
        cost = (billed * self.config.input_price + output * self.config.output_price) / 1e6
        return Usage(fresh + cache_read + cache_write, output, cost)
