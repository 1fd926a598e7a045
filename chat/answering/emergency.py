"""The replies that give the emergency contacts."""

from dataclasses import replace

from chat.models import EmergencyContact, Status
from chat.rendering import links_in
from corpus.markup import escape

from .turn import Reply, Turn
from .wording import aside, paragraphs

NUMBERS_IN_CASE = 2
URGENT_OPENING = {"en": "**Please get help now:**", "es": "**Por favor, busca ayuda ahora:**"}
URGENT_CLOSING = {
    "en": "You don't have to handle this alone. I'm an automated assistant and can't call anyone for you.",
    "es": "No tienes que enfrentar esto a solas. Soy un asistente automático y no puedo llamar por ti.",
}
NO_CONTACTS = {"en": "- Call your local emergency number.", "es": "- Llama al número local de emergencias."}


def urgent_reply(turn: Turn) -> Reply:
    """The contacts in both languages, the student's first, since a few words may not show which it is."""
    contacts = list(EmergencyContact.objects.all())
    parts = []
    for language in ("es", "en") if turn.language == "es" else ("en", "es"):
        listed = "\n".join(_contact_line(contact, language) for contact in contacts)
        parts += [URGENT_OPENING[language], listed or NO_CONTACTS[language], URGENT_CLOSING[language]]
    text = paragraphs(*parts)
    return Reply(Status.URGENT, text, links=links_in(text))


def _contact_line(contact: EmergencyContact, language: str) -> str:
    name, note = contact.name, contact.note
    if language == "es":
        name, note = contact.spanish_name or name, contact.spanish_note or note
    name = f"[{escape(name)}](<{contact.url}>)" if contact.url else escape(name)
    return f"- **[{contact.phone}]({contact.dial})** {name}" + (f": {escape(note)}" if note else "")


def with_emergency_numbers(turn: Turn, reply: Reply) -> Reply:
    """For a message that was nearly taken for an emergency, where a miss would cost the most."""
    contacts = EmergencyContact.objects.all()[:NUMBERS_IN_CASE]
    if not (numbers := ", ".join(f"[{contact.phone}]({contact.dial})" for contact in contacts)):
        return reply
    note = aside(turn, "in_case", numbers)
    return replace(reply, text=paragraphs(reply.text, note), links=[*reply.links, *links_in(note)])
