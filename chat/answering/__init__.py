"""From a student's message to a stored answer."""

from collections.abc import Sequence
from concurrent.futures import Future
from typing import NamedTuple

from django.db import connection
from django.utils import translation

from campus.models import Profile
from chat.clients import Client
from chat.limits import RefusedError, check_room
from chat.models import Answer
from chat.providers import Prompt, dialogue_class
from chat.providers.config import configured
from chat.safety import contacts, false_alarms
from chat.safety.redaction import redact
from chat.safety.triage import verdict_on
from chat.safety.urgency import Urgency, judge
from chat.serializers import answer_json
from chat.workers import quick, spawn
from corpus.keeping import as_of_now
from corpus.language.detection import detect
from corpus.markup import tidy

from . import heartbeat
from .admission import admit
from .emergency import Emergency
from .events import Events
from .pipeline import drafted, start
from .turn import Exchange, Turn

MAX_MESSAGE_CHARS = 2000


class Answering(NamedTuple):
    events: Events
    finished: Future[Answer]


async def receive(message: str, token: str = "", client: Client | None = None) -> Answering:
    """Begin to answer. With a client the limits apply. Raises `RefusedError`, but not for an emergency."""
    too_long = len(message) > MAX_MESSAGE_CHARS
    message = tidy(message[: 2 * MAX_MESSAGE_CHARS]).strip()
    if not message:
        raise RefusedError("The message is empty.", 400)
    verdict = await verdict_on(message, client, lambda: check_room(message, client, at_the_door=True))
    outcome: Answer | Urgency = verdict.urgency
    if outcome == Urgency.URGENT:
        outcome = await Emergency(message, verdict).answered(token, client)
    if isinstance(outcome, Answer):
        return _already_answered(outcome)
    if too_long:
        raise RefusedError(f"The message is longer than {MAX_MESSAGE_CHARS:,} characters.", 400)
    check_room(message, client)
    with as_of_now():
        return await quick(_begin, message, outcome, token, client)


def _begin(message: str, urgency: Urgency, token: str, client: Client | None) -> Answering:
    """All in one job, so that a client who leaves now cannot strand a stored question."""
    with translation.override(detect(message)):  # for a refusal
        turn = admit(message, urgency, token, client)
    heartbeat.keep_alive(turn)
    finished = start(turn)
    finished.add_done_callback(lambda _: heartbeat.let_go(turn))
    return Answering(turn.events, finished)


def _already_answered(answer: Answer) -> Answering:
    events, finished, body = Events(), Future[Answer](), answer_json(answer)
    events.emit("started", **{name: body[name] for name in ("id", "conversation", "question")})
    events.emit("answer", **body)
    events.emit("suggestions", suggestions=[])
    events.close()
    finished.set_result(answer)
    return Answering(events, finished)


def ask(message: str, conversation: str = "", client: Client | None = None) -> Answer:
    """`receive`, and wait for the answer."""
    connection.close()  # back to the pool for as long as the answer takes
    return spawn(receive(message, conversation, client)).result().finished.result()


def trial(message: str, history: Sequence[str] = (), *, paid: bool = True) -> Answer:
    """Answer after the messages of `history`, storing nothing and under no limit.

    With `paid` false neither a language model nor a paid embedder is called.
    """
    profile = Profile.current()
    listed = contacts.current()
    earlier: list[Exchange] = []
    for said in [*history, message]:
        question, verdict = redact(said), judge(said)
        urgency = verdict.urgency
        if urgency == Urgency.URGENT:
            urgency = false_alarms.reconsider(question, verdict)
        if urgency == Urgency.URGENT:
            answer = Emergency(said, verdict).answer(listed)
            continue
        answer = start(Turn(Answer(question=question), profile, list(earlier), urgency, False, paid)).result()
        earlier.append(
            Exchange(answer.question, answer.text, answer.status, answer.understood, answer.sources)
        )
    return answer


def draft(question: str) -> Answer:
    """What the language model writes from the pages and records, under the same checks and daily caps.

    It is not stored, and editors' answers play no part. Raises `ProviderError` where a student would be
    given a quoted answer. The caller keeps its connection, since that may hold a lock.
    """
    turn = Turn(Answer(question=question), Profile.current(), [], stored=False)
    return spawn(drafted(turn)).result()


def warm() -> None:
    """Load the emergency contacts and the provider's SDK now, so that no student waits for them."""
    quick.submit(contacts.current)
    if config := configured():
        dialogue_class(config)(config, Prompt("", []))
