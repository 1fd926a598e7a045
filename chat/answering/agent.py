"""An answer that a language model writes from the evidence, calling tools where that is not enough."""

import asyncio
import time
from collections.abc import Iterable

from django.conf import settings

from campus.lookups.findings import Finding, Statement
from chat import budget
from chat.checking import claims
from chat.models import Fallback, Mode, Status
from chat.providers import ProviderError, dialogue_class
from chat.providers.base import Dialogue
from chat.providers.config import Config
from chat.providers.messages import Round
from chat.rendering import links_in, without_citations
from chat.tools import Passage, ToolResult
from chat.workers import quick, work
from corpus.markup import escape

from .checking import CheckedText
from .evidence import Evidence
from .gathering import Gathered
from .prompt import RESULT_TOKENS, first_prompt
from .stopping import unless_stopped
from .toolbox import call_tools
from .turn import Reply, Turn
from .wording import aside, paragraphs, passed_deadlines, say, where_else

TOOL_ROUNDS = 3
SMALLEST_RESULT = 300
# A whole answer may take this many times LLM_TIMEOUT.
PATIENCE = 5


async def model_reply(
    turn: Turn, config: Config, gathered: Gathered, settled: Iterable[Reply] = (), *, budgeted: bool
) -> Reply:
    """`settled` answers other parts of the message. Raises ProviderError if there is nothing to show."""
    if len(turn.earlier) > settings.LLM_HISTORY:
        raise ProviderError(Fallback.HISTORY_CAP)
    if budgeted and (cap := await quick(budget.claim_question, turn.today)):
        raise ProviderError(cap)
    try:
        return await unless_stopped(turn, _write(turn, config, results_of(gathered, settled)))
    finally:
        if budgeted and turn.answer.cost:
            await quick(budget.spend, turn.today, turn.answer.cost)


def results_of(gathered: Gathered, settled: Iterable[Reply] = ()) -> list[ToolResult]:
    results = [_as_result(reply.text, list(map(_passage, reply.sources))) for reply in settled]
    if records := gathered.records:
        results += [call.result for call in records.calls] or [_as_result(records.markdown, records.sources)]
    return results + [call.result for call in gathered.searches.values()]


def _as_result(markdown: str, sources: list[Passage]) -> ToolResult:
    return ToolResult(finding=Finding({}, [Statement(without_citations(markdown), sources)], []))


def _passage(source: dict[str, str]) -> Passage:
    return Passage(source["title"], source["passage"], source["url"], origin=source["origin"])


async def _write(turn: Turn, config: Config, results: list[ToolResult]) -> Reply:
    evidence = Evidence()
    prompt, tools = await work(first_prompt, turn, config, results, evidence)
    dialogue = await work(dialogue_class(config), config, prompt)
    turn.answer.model = config.model
    try:
        async with asyncio.timeout(PATIENCE * settings.LLM_TIMEOUT):
            for number in range(TOOL_ROUNDS + 1):
                checked = CheckedText(turn, evidence)
                round = Round(checked.write, number < TOOL_ROUNDS and dialogue.room >= SMALLEST_RESULT)
                await _respond(turn, dialogue, round)
                if not (round.requests and round.may_use_tools):
                    break
                tokens = min(RESULT_TOKENS, dialogue.room // len(round.requests))
                dialogue.report(await call_tools(turn, tools, round.requests, evidence, tokens))
    except TimeoutError:
        raise ProviderError(Fallback.TIMEOUT, f"The answer took over {PATIENCE} times LLM_TIMEOUT.") from None
    if round.requests:
        raise ProviderError(Fallback.BROKE_OFF)
    checked.finish()
    turn.answer.withheld = checked.withheld
    return _with_sources(turn, checked) if checked.shown.cited else _without_sources(turn, checked)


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


def _with_sources(turn: Turn, checked: CheckedText) -> Reply:
    """The model may lower its own status, but only the evidence can make it `answered`."""
    shown = checked.shown
    is_whole = not checked.has_a_gap and not claims.admits_not_finding(shown.sentences[0][0])
    status = checked.splitter.tag or (
        Status.ANSWERED if is_whole and checked.is_well_founded else Status.UNSURE
    )
    if turn.rejected and status == Status.ANSWERED:
        status = Status.UNSURE
    headed = [
        "".join(f"# {e.passage.title}\n# {e.passage.section}\n" for e in exhibits) + sentence
        for sentence, exhibits in shown.sentences
    ]
    doubt = where_else(turn, turn.closest_pages() if status == Status.UNSURE else {})
    notes = paragraphs(
        passed_deadlines(turn, *headed),
        aside(turn, "web") if any(e.passage.origin == "web" for e in shown.cited) else "",
        aside(turn, "withheld") if checked.has_a_gap else "",
        doubt if status in (Status.UNSURE, Status.NO_ANSWER) else "",
    )
    reply = shown.reply(status, paragraphs(shown.text, notes))
    reply.links.extend(links_in(notes))
    for exhibit in shown.cited:
        reply.cards.extend(card for card in exhibit.cards if card not in reply.cards)
    return reply


def _without_sources(turn: Turn, checked: CheckedText) -> Reply:
    """Only "I didn't find it", a question back and small talk may go uncited."""
    shown, tag = checked.shown, checked.splitter.tag
    sentences = [sentence for sentence, _ in shown.sentences]
    if tag == Status.OFF_TOPIC:
        return Reply(Status.OFF_TOPIC, say(turn, "off_topic"), Mode.MODEL)
    if (admits := any(map(claims.admits_not_finding, sentences))) or tag == Status.NO_ANSWER:
        said = shown.text if admits else say(turn, "no_answer", escape(turn.profile.name))
        reply = shown.reply(Status.NO_ANSWER, paragraphs(said, whom := where_else(turn, {})))
        reply.links.extend(links_in(whom))
        return reply
    if not sentences and not checked.withheld:
        raise ProviderError(Fallback.BROKE_OFF)
    could_answer = not all(exhibit.doubtful for exhibit in checked.evidence.exhibits)
    if checked.withheld or (could_answer and not any(map(claims.asks_back, sentences))):
        raise ProviderError(Fallback.UNCONFIRMED)
    return shown.reply(Status.CONVERSATIONAL, shown.text)
