"""From a student's message to a stored answer."""

from collections.abc import Sequence

from django.db import connection

from campus.models import Profile
from chat import safety
from chat.clients import Client
from chat.models import Answer
from chat.providers import dialogue_class
from chat.providers.base import Prompt
from chat.providers.config import configured
from chat.safety.redaction import redact
from chat.safety.urgency import urgency_of

from .admission import MAX_MESSAGE_CHARS, admit
from .pipeline import start
from .turn import Exchange, Turn

__all__ = ["MAX_MESSAGE_CHARS", "admit", "ask", "start", "trial", "warm"]


def ask(message: str, conversation: str = "", client: Client | None = None) -> Answer:
    """Answer, store and wait. With a client the limits apply. Raises `limits.RefusedError`."""
    turn = admit(message, conversation, client)
    connection.close()  # back to the pool for as long as the answer takes
    return start(turn).result()


def trial(message: str, history: Sequence[str] = (), *, paid: bool = True) -> Answer:
    """Answer after the messages of `history`, storing nothing and under no limit.

    With `paid` false neither a language model nor a paid embedder is called.
    """
    profile = Profile.current()
    earlier: list[Exchange] = []
    for said in [*history, message]:
        turn = Turn(Answer(question=redact(said)), profile, list(earlier), urgency_of(said), False, paid)
        answer = start(turn).result()
        if not turn.urgent:
            earlier.append(Exchange(answer.question, answer.text, answer.status, answer.understood))
    return answer


def warm() -> None:
    """Load the guards and the provider's SDK now, so that the first student does not wait for them."""
    safety.warm()
    if config := configured():
        dialogue_class(config)(config, Prompt("", []))
