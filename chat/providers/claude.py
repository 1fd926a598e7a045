"""Claude, with native citations, prompt caching and its own web search."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from anthropic import AsyncAnthropic
from anthropic.resources import AsyncMessages

from chat.models import Fallback

from .base import Dialogue
from .config import Config
from .failures import ProviderError
from .messages import Citation, Excerpt, Outcome, Prompt, Request, Round, WebSearch

CACHED = {"type": "ephemeral"}
WEB_SEARCH_DOLLARS = 0.01
WEB_SEARCHES = 2
MOST_PAUSES = 2


@cache
def _api(config: Config) -> AsyncMessages:
    return AsyncAnthropic(api_key=config.key, base_url=config.base_url, max_retries=0, timeout=None).messages


class Claude(Dialogue):
    how_to_cite = "Cite the search result that each fact comes from."
    searches_the_web = True
    refusals = {"no_effort": "^400 .*effort"}

    def __init__(self, config: Config, prompt: Prompt) -> None:
        super().__init__(config, prompt)
        self.api = _api(config)
        if prompt.excerpts:
            question = {"type": "text", "text": prompt.messages[-1]}
            self.messages[-1]["content"] = [*map(_search_result, prompt.excerpts), question]

    def _options(self, round: Round) -> dict[str, Any]:
        options: dict[str, Any] = {"model": self.config.model, "max_tokens": self.output_limit}
        if "no_effort" not in self.quirks:
            options["output_config"] = {"effort": "low"}
        if self.prompt.system:
            # Only what other questions share is cached: most answers have no next round to read more.
            options["system"] = [{"type": "text", "text": self.prompt.system, "cache_control": CACHED}]
        tools: list[dict[str, Any]] = [
            {"name": tool["name"], "description": tool["description"], "input_schema": tool["parameters"]}
            for tool in self.prompt.tools
        ]
        if self.prompt.web_domains:
            limits = {"allowed_domains": list(self.prompt.web_domains), "max_uses": WEB_SEARCHES}
            tools.append({"type": "web_search_20250305", "name": "web_search", **limits})
        if tools:
            options |= {"tools": tools, "tool_choice": {"type": "auto" if round.may_use_tools else "none"}}
        return options

    async def stream(self, round: Round) -> None:
        for _ in range(MOST_PAUSES + 1):
            message = await self._message(round)
            # Thinking blocks go back whole. An empty text block would be refused.
            blocks = [block for block in message.content if block.type != "text" or block.text]
            self.messages.append({"role": "assistant", "content": blocks})
            round.web_searches += _web_searches(blocks)
            match message.stop_reason:
                case "end_turn" | "stop_sequence":
                    return
                case "tool_use":
                    round.requests = [Request(b.id, b.name, b.input) for b in blocks if b.type == "tool_use"]
                    return
                case "pause_turn":
                    continue
                case "refusal":
                    raise ProviderError(Fallback.DECLINED)
            break  # out of tokens or context, or the stream ended early
        raise ProviderError(Fallback.BROKE_OFF)

    async def _message(self, round: Round) -> Any:
        paid = round.usage
        waiting, awaits_citation = "", False
        citations: list[Citation] = []
        async with self.api.stream(messages=self.messages, **self._options(round)) as stream:  # type: ignore[arg-type]
            self.response = stream.response
            async for event in stream:
                if event.type in ("message_start", "message_delta"):
                    round.usage = paid + self._usage(stream.current_message_snapshot.usage)
                elif event.type == "content_block_start":
                    citations = []
                    awaits_citation = getattr(event.content_block, "citations", None) is not None
                elif event.type == "citation":
                    citations.append(_citation(event.citation))
                elif event.type == "text":
                    waiting += event.text
                # A block's citations may come before or after its text.
                if waiting and (citations or not awaits_citation or event.type == "content_block_stop"):
                    round.write(waiting, citations)
                    waiting = ""
            return await stream.get_final_message()

    def _usage(self, used: Any) -> Any:
        cached = used.cache_read_input_tokens or 0, used.cache_creation_input_tokens or 0
        usage = self.priced(used.input_tokens, used.output_tokens, *cached)
        if used.server_tool_use:
            usage.cost += used.server_tool_use.web_search_requests * WEB_SEARCH_DOLLARS
        return usage

    def messages_for(self, outcomes: Sequence[Outcome]) -> list[dict[str, Any]]:
        return [{"role": "user", "content": list(map(_tool_result, outcomes))}]


def _search_result(excerpt: Excerpt) -> dict[str, Any]:
    return {
        "type": "search_result",
        "source": excerpt.about,
        "title": excerpt.title,
        "content": [{"type": "text", "text": line} for line in excerpt.lines],
        "citations": {"enabled": True},
    }


def _tool_result(outcome: Outcome) -> dict[str, Any]:
    return {
        "type": "tool_result",
        "tool_use_id": outcome.request.id,
        "is_error": bool(outcome.error),
        "content": list(map(_search_result, outcome.excerpts)) or outcome.remark,
    }


def _citation(cited: Any) -> Citation:
    if cited.type == "web_search_result_location":
        return Citation(text=cited.cited_text, url=cited.url, title=cited.title or cited.url)
    # The index counts across the whole request, as the excerpts' numbers do.
    return Citation(getattr(cited, "search_result_index", -1) + 1, cited.cited_text)


def _web_searches(blocks: list[Any]) -> list[WebSearch]:
    queries = {block.id: block.input.get("query", "") for block in blocks if block.type == "server_tool_use"}
    return [
        WebSearch(
            str(queries.get(block.tool_use_id, "")),
            {page.url: page.title for page in block.content} if isinstance(block.content, list) else {},
        )
        for block in blocks
        if block.type == "web_search_tool_result"
    ]
