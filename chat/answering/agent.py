"""An answer written by a language model that calls the tools."""

import asyncio
import logging
import time

from django.conf import settings

from chat.models import Fallback, Status
from chat.providers.base import Dialogue, Outcome, ProviderError, Request, Round
from chat.providers.config import Config
from chat.rendering import links_in
from chat.tools import BadArgumentsError, Call, Tool
from chat.tools.registry import offered
from chat.workers import work

from .checking import CheckedText
from .evidence import Evidence
from .prompt import open_dialogue
from .turn import Reply, Turn
from .wording import aside, paragraphs, passed_deadlines, where_else

logger = logging.getLogger(__name__)

TOOL_ROUNDS = 3
CALLS_A_ROUND = 8
# A whole answer may take this many times LLM_TIMEOUT.
PATIENCE = 5


async def model_reply(turn: Turn, config: Config) -> Reply:
    """Raises ProviderError if the model gives nothing that can be shown."""
    tools = await work(offered)
    dialogue = await work(open_dialogue, turn, config, tools, TOOL_ROUNDS)
    evidence = Evidence()
    turn.answer.model = config.model
    try:
        async with asyncio.timeout(PATIENCE * settings.LLM_TIMEOUT):
            for number in range(TOOL_ROUNDS + 1):
                checked = CheckedText(turn, evidence)
                round = Round(checked.write, may_use_tools=number < TOOL_ROUNDS)
                await _respond(turn, dialogue, round)
                if not (round.requests and round.may_use_tools):
                    break
                dialogue.report(await _call_tools(turn, tools, round.requests, evidence))
    except TimeoutError:
        raise ProviderError(Fallback.TIMEOUT) from None
    if round.requests:
        raise ProviderError(Fallback.BROKE_OFF)
    checked.finish()
    turn.answer.withheld = checked.withheld
    return _conclude(turn, checked)


async def _respond(turn: Turn, dialogue: Dialogue, round: Round) -> None:
    started, answer = time.perf_counter(), turn.answer
    try:
        await dialogue.respond(round)
    finally:
        answer.input_tokens += round.usage.input_tokens
        answer.output_tokens += round.usage.output_tokens
        answer.cost += round.usage.cost
        turn.add_step(answer.model, int((time.perf_counter() - started) * 1000), kind="model")
    for search in round.web_searches:
        pages = [{"url": url, "title": title} for url, title in search.pages.items()]
        turn.add_step("web_search", 0, query=search.query, results=len(pages), sources=pages)


async def _call_tools(
    turn: Turn, tools: list[Tool], requests: list[Request], evidence: Evidence
) -> list[Outcome]:
    by_name = {tool.name: tool for tool in tools}

    async def attempt(index: int, request: Request) -> Call | str:
        if index >= CALLS_A_ROUND:
            return f"At most {CALLS_A_ROUND} calls can be made at once."
        if not (tool := by_name.get(request.name)):
            return f"There is no such tool. The tools are {', '.join(by_name)}."
        turn.announce(tool, request.arguments if isinstance(request.arguments, dict) else {})
        try:
            return await work(tool.call, request.arguments)
        except BadArgumentsError as error:
            return str(error)
        except Exception:
            logger.exception("The tool %s failed", tool.name)
            return "The tool failed."

    calls = await asyncio.gather(*(attempt(*numbered) for numbered in enumerate(requests)))
    outcomes = []
    for request, call in zip(requests, calls, strict=True):
        if isinstance(call, str):
            outcomes.append(Outcome(request, error=call))
        else:
            turn.record(call)
            outcomes.append(Outcome(request, evidence.add(call.result)))
    return outcomes


def _conclude(turn: Turn, checked: CheckedText) -> Reply:
    if checked.withheld and not checked.cited:
        raise ProviderError(Fallback.UNCONFIRMED)
    if not checked.text:
        raise ProviderError(Fallback.BROKE_OFF)
    status = _status(turn, checked)
    headed = [
        "".join(f"# {e.passage.title}\n# {e.passage.section}\n" for e in exhibits) + sentence
        for sentence, exhibits in checked.passed
    ]
    doubt = where_else(turn, turn.closest_pages() if status == Status.UNSURE else {})
    notes = paragraphs(
        passed_deadlines(turn, *headed),
        aside(turn, "web") if any(e.passage.origin == "web" for e in checked.cited) else "",
        aside(turn, "withheld") if checked.withheld else "",
        doubt if status in (Status.UNSURE, Status.NO_ANSWER) else "",
    )
    reply = checked.reply(status, paragraphs(checked.text, notes))
    reply.links.extend(links_in(notes))
    reply.cards.extend(card for call in turn.calls for card in call.result.cards)
    return reply


def _status(turn: Turn, checked: CheckedText) -> str:
    """The model may lower its own status, but only the evidence can make it `answered`."""
    if checked.splitter.tag:
        return checked.splitter.tag
    if checked.cited:
        sure = not checked.withheld and not all(exhibit.doubtful for exhibit in checked.cited)
        return Status.ANSWERED if sure else Status.UNSURE
    asks_back = checked.text.endswith(("?", "？"))
    return Status.CONVERSATIONAL if asks_back or not turn.calls else Status.UNSURE
