"""From a message that was let in to a stored answer. `_answer` holds the steps."""

import logging
import time
from concurrent.futures import Future
from dataclasses import replace

from django.db import Error, connection
from opentelemetry.trace import Span, StatusCode, format_trace_id
from pydantic_core import to_jsonable_python

from campus.models import Office
from chat import budget, lines
from chat.models import Answer, Fallback, Status
from chat.providers import ProviderError
from chat.providers.config import configured
from chat.question import Kind, Part, Question
from chat.serializers import answer_json
from chat.tracing import tracer
from chat.understanding import Campus, understand
from chat.workers import quick, spawn, work
from corpus.keeping import kept
from corpus.models import Synonym

from .agent import model_reply
from .composing import composed, quoted_reply
from .disputes import with_disputes
from .emergency import with_emergency_numbers
from .from_the_book import book_replies
from .gathering import Gathered, gather
from .handoff import person_reply, with_handoff
from .local import off_topic_reply, small_talk_reply
from .notices import with_notices
from .stopping import unless_stopped
from .suggestions import follow_ups
from .turn import Reply, Turn
from .wording import aside, paragraphs, say

logger = logging.getLogger(__name__)

SET_ELSEWHERE = {"id", "public_id", "conversation", "created_at", "question", "stop_requested", "alive_at"}
OUTCOME = [field.name for field in Answer._meta.concrete_fields if field.name not in SET_ELSEWHERE]


def start(turn: Turn) -> Future[Answer]:
    """The answer is finished and stored whether or not anyone waits for it."""
    return spawn(_run(turn))


async def _answer(turn: Turn) -> Reply:
    """The way of a message."""
    curated = await unless_stopped(turn, _without_a_search(turn))
    if isinstance(curated, Reply):
        return curated
    if all(part in curated for part in turn.understood.parts):
        return composed(turn, curated)
    if reply := small_talk_reply(turn):
        return reply

    config = configured() if turn.paid else None
    found = await unless_stopped(turn, _look_up(turn, curated, and_quote=not config))
    if isinstance(found, Reply):
        return found

    assert config
    try:
        return await model_reply(turn, config, found, curated.values(), budgeted=turn.stored)
    except ProviderError as error:
        note = await _fall_back(turn, error)
    reply = await quoted_reply(turn, found, curated)
    return replace(reply, text=paragraphs(note, reply.text))


async def _without_a_search(turn: Turn) -> dict[Part, Reply] | Reply:
    async with lines.for_the_book.place(turn.client, turn.tell_position):
        return await quick(_reply_at_once, turn)


def _reply_at_once(turn: Turn) -> dict[Part, Reply] | Reply:
    turn.understood = _understand(turn)
    return person_reply(turn) or book_replies(turn)


async def _look_up(turn: Turn, curated: dict[Part, Reply], *, and_quote: bool) -> Gathered | Reply:
    """The slow steps. The place in line is given up before any wait for a language model."""
    async with lines.for_a_search.place(turn.client, turn.tell_position):
        gathered = await gather(turn, [part for part in turn.understood.parts if part not in curated])
        if turn.understood.kind == Kind.OFF_TOPIC and (
            refusal := await work(off_topic_reply, turn, gathered)
        ):
            return refusal
        return await quoted_reply(turn, gathered, curated) if and_quote else gathered


async def drafted(turn: Turn) -> Answer:
    """Only the language model's part of the way."""
    if not (config := configured()):
        raise ProviderError(Fallback.UNREACHABLE, "no language model is set up")
    turn.understood = await work(_understand, turn)
    gathered = await gather(turn, turn.understood.parts)
    _write_down(turn, await model_reply(turn, config, gathered, budgeted=True))
    return turn.answer


def _understand(turn: Turn) -> Question:
    turn.offices = _offices()
    return understand(turn.question, turn.previous, Campus(turn.campus_names, _synonyms(), turn.answerable))


@kept("campus_office")
def _offices() -> dict[str, Office]:
    return {office.kind: office for office in Office.objects.in_use().exclude(kind="")}


@kept("corpus_synonym")
def _synonyms() -> list[tuple[str, str]]:
    return list(Synonym.objects.values_list("said", "means"))


async def _fall_back(turn: Turn, error: ProviderError) -> str:
    """Counts it, and gives the note for the student."""
    turn.answer.fallback_reason = reason = error.reason
    if turn.stored:
        await quick(budget.note_fallback, turn.today, reason, error.detail)
    return aside(turn, reason if reason in (Fallback.UNCONFIRMED, Fallback.HISTORY_CAP) else "fallback")


async def _run(turn: Turn) -> Answer:
    answer, started = turn.answer, time.perf_counter()
    token = answer.conversation.token if answer.conversation else ""
    turn.events.emit("started", id=str(answer.public_id), conversation=token, question=answer.question)
    try:
        with tracer.start_as_current_span("answer") as span:
            try:
                reply = await _answer(turn)
            except Exception:
                reply = _failed(turn)
            await quick(_finish, turn, reply, started, span)
        turn.events.emit("answer", **answer_json(answer))
        turn.events.emit("suggestions", suggestions=answer.suggestions)
    finally:
        turn.events.close()
    return answer


def _finish(turn: Turn, reply: Reply, started: float, span: Span) -> None:
    try:
        if reply.status != Status.ERROR:
            reply = with_notices(turn, with_handoff(turn, with_disputes(turn, reply)))
    except Exception:
        reply = _failed(turn)
        connection.close()  # it may be what failed, and the answer must still be stored
    _write_down(turn, with_emergency_numbers(turn, reply))
    turn.answer.total_ms = round((time.perf_counter() - started) * 1000)
    _describe(span, turn.answer)
    if turn.stored:
        _suggest(turn)
        _store(turn.answer)


def _failed(turn: Turn) -> Reply:
    logger.exception("Answer %s failed", turn.answer.public_id)
    return Reply(Status.ERROR, say(turn, "error"))


def _suggest(turn: Turn) -> None:
    try:
        turn.answer.suggestions = turn.answer.suggestions or follow_ups(turn)
    except Exception:
        logger.exception("The follow-ups of answer %s failed", turn.answer.public_id)
        connection.close()


def _write_down(turn: Turn, reply: Reply) -> None:
    answer = turn.answer
    answer.status, answer.mode, answer.text = reply.status, reply.mode, reply.text
    answer.sources, answer.links, answer.suggestions = reply.sources, reply.links, reply.suggestions[:3]
    answer.query, answer.understood = turn.understood.text, turn.understood.as_json()
    answer.cards = to_jsonable_python(reply.cards)
    answer.cited_urls = list(dict.fromkeys(source["url"] for source in reply.sources if source["url"]))
    answer.retrieved = [passage for call in turn.calls for passage in call.result.passages]
    answer.result_count, answer.withheld_count = len(answer.retrieved), len(answer.withheld)
    steps = [step for step in answer.steps if step["kind"] == "tool"]
    answer.tools = list(dict.fromkeys(step["tool"] for step in steps))
    answer.search_mode = next((step["mode"] for step in steps if step["mode"]), "")
    answer.top_score = max((s["top_score"] for s in steps if s["top_score"] is not None), default=None)


def _describe(span: Span, answer: Answer) -> None:
    if not span.is_recording():
        return
    answer.trace_id = format_trace_id(span.get_span_context().trace_id)
    span.set_attributes(
        {
            "gen_ai.operation.name": "invoke_agent",
            "broncobot.answer.status": str(answer.status),
            "broncobot.answer.mode": str(answer.mode),
            "broncobot.answer.fallback_reason": str(answer.fallback_reason),
            "broncobot.answer.withheld": answer.withheld_count,
            "broncobot.answer.input_tokens": answer.input_tokens,
            "broncobot.answer.output_tokens": answer.output_tokens,
            "broncobot.answer.cost": answer.cost,
        }
    )
    if answer.status == Status.ERROR:
        span.set_status(StatusCode.ERROR)


def _store(answer: Answer) -> None:
    try:
        # An update, so that a conversation deleted meanwhile stays deleted.
        Answer.objects.filter(pk=answer.pk).update(**{name: getattr(answer, name) for name in OUTCOME})
    except Error as error:
        logger.error("Answer %s could not be stored: %s", answer.public_id, type(error).__name__)
