"""The urgent reply. It is given whether or not the database answers."""

import asyncio
import logging
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from uuid import UUID, uuid4

from django.db import Error, transaction

from chat import conversations, limits, storage
from chat.clients import Client
from chat.models import Answer, Conversation, EmergencyContact, Mode, Status
from chat.rendering import links_in
from chat.safety import contacts, false_alarms
from chat.safety.redaction import redact
from chat.safety.urgency import BAR, Urgency, Verdict
from chat.workers import Pool
from corpus.language import detection
from corpus.markup import escape
from helpdesk import letters

from .turn import Reply, Turn
from .wording import paragraphs

logger = logging.getLogger(__name__)

DATABASE_SECONDS = 0.3
MOST_WAITING = 200
OPENING = {"en": "**Please get help now:**", "es": "**Por favor, busca ayuda ahora:**"}
CLOSING = {
    "en": "You don't have to handle this alone. I'm an automated assistant and can't call anyone for you.",
    "es": "No tienes que enfrentar esto a solas. Soy un asistente automático y no puedo llamar por ti.",
}

_storing = Pool("emergency", 2)


@dataclass(frozen=True)
class Emergency:
    message: str
    verdict: Verdict
    public_id: UUID = field(default_factory=uuid4)
    started: float = field(default_factory=time.perf_counter)

    async def answered(self, token: str, client: Client | None) -> Answer | Urgency:
        """Its answer, stored if that is quick and later if not. For a known false alarm, its real urgency."""
        if _storing.backlog < MOST_WAITING:
            storing = asyncio.wrap_future(_storing.submit(self._store, token, client))
            await asyncio.wait([storing], timeout=DATABASE_SECONDS)
            if storing.done() and (outcome := storing.result()) is not None:
                return outcome
        answer = self.answer(contacts.last_known())
        answer.conversation = Conversation(token=token)
        return answer

    def answer(self, listed: Sequence[EmergencyContact]) -> Answer:
        """In both languages, the student's first, since a few words may not show which it is."""
        parts = []
        for language in ("es", "en") if detection.detect(self.message) == "es" else ("en", "es"):
            lines = "\n".join(_contact_line(contact, language) for contact in listed)
            parts += [OPENING[language], lines, CLOSING[language]]
        text, question = paragraphs(*parts), redact(self.message)
        return Answer(
            public_id=self.public_id,
            question=question,
            status=Status.URGENT,
            mode=Mode.FIXED,
            text=text,
            links=links_in(text),
            urgent_reason=_reason(self.verdict, may_quote=question == self.message),
            total_ms=round((time.perf_counter() - self.started) * 1000),
        )

    def _store(self, token: str, client: Client | None) -> Answer | Urgency | None:
        try:
            answer = self.answer(contacts.current())
            if (urgency := false_alarms.reconsider(answer.question, self.verdict)) != Urgency.URGENT:
                return urgency
            # A flood is answered, but cannot fill the database.
            with suppress(limits.RefusedError), storage.watched(), transaction.atomic():
                visitor = client.visitor if client else ""
                if client:
                    limits.count("urgent", client)
                conversations.add(answer, conversations.resume(token, visitor), visitor)
                assert answer.conversation_id
                letters.alert(answer.conversation_id, answer.public_id)
                return answer
        except Error as error:
            logger.error("Urgent answer %s could not be stored: %s", self.public_id, type(error).__name__)
        return None


def with_emergency_numbers(turn: Turn, reply: Reply) -> Reply:
    """For an error, and for a message that was nearly taken for an emergency."""
    if reply.status == Status.ERROR:
        note = contacts.every_number(turn.language)
    elif turn.urgency == Urgency.DOUBTFUL:
        note = f"*{contacts.crisis_line(turn.language)}*"
    else:
        return reply
    return replace(reply, text=paragraphs(reply.text, note), links=[*reply.links, *links_in(note)])


def _contact_line(contact: EmergencyContact, language: str) -> str:
    name, note = contacts.name_and_note(contact, language)
    name = f"[{escape(name)}](<{contact.url}>)" if contact.url else escape(name)
    return f"- **{contacts.number(contact)}** {name}" + (f": {escape(note)}" if note else "")


def _reason(verdict: Verdict, may_quote: bool) -> str:
    words = f"“{verdict.words}”" if may_quote else "Part of it"
    if verdict.is_plain:
        return f"{words} is a plain statement of an emergency."
    return (
        f"{words} is like the examples of emergencies: it scores {verdict.score:.2f}, and the bar is {BAR}."
    )
