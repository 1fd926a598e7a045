"""OpenAI, OpenRouter and any other server that speaks Chat Completions."""

import json
import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from openai import AsyncOpenAI

from chat.models import Fallback

from .base import MAX_OUTPUT_TOKENS, Dialogue, Outcome, Prompt, ProviderError, Request, Round, Usage
from .config import Config

CHARS_A_TOKEN = 4


@cache
def _api(config: Config) -> Any:
    return AsyncOpenAI(
        api_key=config.key, base_url=config.base_url, max_retries=1, timeout=None
    ).chat.completions


class ChatCompletions(Dialogue):
    how_to_cite = (
        "End each sentence, list item or table row that states a fact with its result's number, like [2]."
    )

    def __init__(self, config: Config, prompt: Prompt) -> None:
        super().__init__(config, prompt)
        self.api = _api(config)
        if prompt.system:
            self.messages.insert(0, {"role": "system", "content": prompt.system})

    def _options(self, round: Round) -> dict[str, Any]:
        limit = "max_completion_tokens" if self.config.provider == "openai" else "max_tokens"
        options: dict[str, Any] = {"model": self.config.model, limit: MAX_OUTPUT_TOKENS}
        if self.config.provider == "openai" and re.match(r"gpt-5\.[4-9]", self.config.model):
            options["reasoning_effort"] = "none"  # with any other, these refuse tools on this endpoint
        # Ollama ignores tool_choice, so a last round there is given no tools.
        if self.prompt.tools and (round.may_use_tools or self.config.provider != "compatible"):
            options["tools"] = [{"type": "function", "function": tool} for tool in self.prompt.tools]
            options["tool_choice"] = "auto" if round.may_use_tools else "none"
        return options

    async def stream(self, round: Round, alive: Callable[[], None]) -> None:
        reply, finish, usage = _Reply(), None, None
        options = self._options(round) | {"stream": True, "stream_options": {"include_usage": True}}
        chunks = await self.api.create(messages=self.messages, **options)
        try:
            async for chunk in chunks:
                alive()
                usage = chunk.usage or usage
                for choice in chunk.choices or ():
                    finish = choice.finish_reason or finish
                    if text := reply.add(choice.delta):
                        round.write(text, ())
        finally:
            round.usage = self._usage(usage) if usage else self._estimate(options, reply.text)
            await chunks.close()
        if finish == "content_filter" or reply.refused:
            raise ProviderError(Fallback.DECLINED)
        if finish not in ("stop", "tool_calls"):
            raise ProviderError(Fallback.BROKE_OFF)
        self.messages.append(reply.message())
        round.requests = reply.requests()

    def _usage(self, used: Any) -> Usage:
        cached = getattr(used.prompt_tokens_details, "cached_tokens", 0) or 0
        usage = self.priced(used.prompt_tokens - cached, used.completion_tokens, cached)
        if isinstance(cost := getattr(used, "cost", None), int | float):  # OpenRouter says what it charged
            usage.cost = cost
        return usage

    def _estimate(self, options: dict[str, Any], text: str) -> Usage:
        """Usage comes last, so a reply that was cut short has none, though it is charged for."""
        return self.priced(
            len(json.dumps([self.messages, options])) // CHARS_A_TOKEN, len(text) // CHARS_A_TOKEN
        )

    def report(self, outcomes: Sequence[Outcome]) -> None:
        for outcome in outcomes:
            results = [
                {"number": e.number, "title": e.title, "about": e.about, "text": "".join(e.lines)}
                for e in outcome.excerpts
            ]
            content = {"error": outcome.error} if outcome.error else {"results": results}
            self.messages.append(
                {
                    "role": "tool",
                    "tool_call_id": outcome.request.id,
                    "content": json.dumps(content, ensure_ascii=False),
                }
            )


class _Reply:
    """The assistant's message, put together from its chunks."""

    def __init__(self) -> None:
        self.text, self.refused = "", False
        self.calls: list[dict[str, Any]] = []
        self.by_index: dict[int, dict[str, Any]] = {}
        self.reasoning: list[Any] = []

    def add(self, delta: Any) -> str:
        if delta is None:
            return ""
        self.refused |= bool(delta.refusal)
        self.reasoning += getattr(delta, "reasoning_details", None) or []
        for part in delta.tool_calls or ():
            call = self.by_index.get(part.index)
            # Some servers give every call the index 0, and tell them apart by id alone.
            if call is None or (part.id and part.id != call["id"]):
                call = {"id": part.id or f"call_{len(self.calls)}", "type": "function"}
                call["function"] = {"name": "", "arguments": ""}
                self.by_index[part.index] = call
                self.calls.append(call)
            if part.function:
                call["function"]["name"] = part.function.name or call["function"]["name"]
                call["function"]["arguments"] += part.function.arguments or ""
        self.text += delta.content or ""
        return delta.content or ""

    def message(self) -> dict[str, Any]:
        # OpenRouter wants a model's reasoning back with its tool calls.
        optional = {"tool_calls": self.calls, "reasoning_details": self.reasoning}
        return {"role": "assistant", "content": self.text or None} | {k: v for k, v in optional.items() if v}

    def requests(self) -> list[Request]:
        return [
            Request(c["id"], c["function"]["name"], _parsed(c["function"]["arguments"])) for c in self.calls
        ]


def _parsed(arguments: str) -> object:
    try:
        return json.loads(arguments or "{}")
    except ValueError:
        return arguments  # the tool refuses it, and the model is told why
