"""OpenAI, OpenRouter and any other server that speaks Chat Completions."""

import json
import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from openai import AsyncOpenAI

from chat.models import Fallback

from .base import Dialogue
from .config import Config
from .failures import ProviderError
from .messages import Excerpt, Outcome, Prompt, Request, Round, Usage, tokens_in

OUR_TAG = re.compile(r"<(?=\s*/?\s*result)", re.IGNORECASE)


@cache
def _api(config: Config) -> Any:
    return AsyncOpenAI(
        api_key=config.key, base_url=config.base_url, max_retries=0, timeout=None
    ).chat.completions


class ChatCompletions(Dialogue):
    how_to_cite = (
        "End each sentence, list item or table row that states a fact with its result's number, like [2]."
    )
    refusals = {
        "max_completion_tokens": "^400 .*max_completion_tokens",
        "tools_without_reasoning": "^400 .*tools.*reasoning_effort",
        # The last is a model that takes tools only without reasoning, and cannot stop reasoning.
        "no_tools": r"support\w* (?:\w+ )?(?:tool|function)|tool.*(?:requires|not supported)"
        "|reasoning_effort",
    }

    def __init__(self, config: Config, prompt: Prompt) -> None:
        super().__init__(config, prompt)
        self.api = _api(config)
        if prompt.excerpts:
            self.messages[-1]["content"] = f"{_tagged(prompt.excerpts)}\n\n{_untagged(prompt.messages[-1])}"
        if prompt.system:
            self.messages.insert(0, {"role": "system", "content": prompt.system})

    def _options(self, round: Round) -> dict[str, Any]:
        limit = "max_completion_tokens" if "max_completion_tokens" in self.quirks else "max_tokens"
        options: dict[str, Any] = {"model": self.config.model, limit: self.output_limit}
        must_go_without = "ignores_tool_choice" in self.quirks and not round.may_use_tools
        if self.prompt.tools and not (must_go_without or "no_tools" in self.quirks):
            options["tools"] = [{"type": "function", "function": tool} for tool in self.prompt.tools]
            options["tool_choice"] = "auto" if round.may_use_tools else "none"
            if "tools_without_reasoning" in self.quirks:
                options["reasoning_effort"] = "none"
        return options

    async def stream(self, round: Round) -> None:
        reply, finish, usage = _Reply(), None, None
        options = self._options(round) | {"stream": True, "stream_options": {"include_usage": True}}
        chunks = await self.api.create(messages=self.messages, **options)
        self.response = chunks.response
        try:
            async for chunk in chunks:
                usage = chunk.usage or usage
                for choice in chunk.choices or ():
                    finish = choice.finish_reason or finish
                    if text := reply.add(choice.delta):
                        if OUR_TAG.search(reply.text[-len(text) - 20 :]):
                            raise ProviderError(Fallback.UNCONFIRMED)  # it is copying out its prompt
                        round.write(text, ())
        finally:
            # Usage comes last, so a reply that was cut short has none, though it is charged for.
            round.usage = self._usage(usage) if usage else self.priced(self.tokens, tokens_in(reply.text))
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

    def messages_for(self, outcomes: Sequence[Outcome]) -> list[dict[str, Any]]:
        return [
            {
                "role": "tool",
                "tool_call_id": outcome.request.id,
                "content": _tagged(outcome.excerpts) or ("Error: " * bool(outcome.error) + outcome.remark),
            }
            for outcome in outcomes
        ]


def _tagged(excerpts: Sequence[Excerpt]) -> str:
    texts = (f"[{each.number}] {each.title} ({each.about})\n{''.join(each.lines)}" for each in excerpts)
    return "\n".join(f"<result>\n{_untagged(text)}</result>" for text in texts)


def _untagged(text: str) -> str:
    """A page must not be able to end its own result, nor a student to forge one."""
    return OUR_TAG.sub("‹", text)


class _Reply:
    """The assistant's message, put together from its chunks."""

    def __init__(self) -> None:
        self.text, self.refused = "", False
        self.calls: list[dict[str, Any]] = []
        self.by_index: dict[int, dict[str, Any]] = {}
        self.reasoning: dict[str, Any] = {}

    def add(self, delta: Any) -> str:
        if delta is None:
            return ""
        self.refused |= bool(delta.refusal)
        # OpenRouter and DeepSeek refuse the next round unless the reasoning comes back.
        for name in ("reasoning_details", "reasoning_content"):
            if (more := getattr(delta, name, None)) is not None:
                self.reasoning[name] = self.reasoning[name] + more if name in self.reasoning else more
        for part in delta.tool_calls or ():
            call = self.by_index.get(part.index)
            # Some servers give every call the index 0, and tell them apart by id alone.
            if call is None or (part.id and part.id != call["id"]):
                call = {"id": part.id or f"call_{len(self.calls)}", "type": "function"}
                call["function"] = {"name": "", "arguments": ""}
                self.by_index[part.index] = call
                self.calls.append(call)
            if signature := getattr(part, "extra_content", None):  # so does Gemini
                call["extra_content"] = signature
            if part.function:
                call["function"]["name"] = part.function.name or call["function"]["name"]
                call["function"]["arguments"] += part.function.arguments or ""
        self.text += delta.content or ""
        return delta.content or ""

    def message(self) -> dict[str, Any]:
        calls = {"tool_calls": self.calls} if self.calls else {}
        return {"role": "assistant", "content": self.text or None} | calls | self.reasoning

    def requests(self) -> list[Request]:
        return [
            Request(c["id"], c["function"]["name"], _parsed(c["function"]["arguments"])) for c in self.calls
        ]


def _parsed(arguments: str) -> object:
    try:
        return json.loads(arguments or "{}")
    except ValueError:
        return arguments  # the tool refuses it, and the model is told why
