"""The replies that need no search: emergencies, editors' answers and small talk."""

from dataclasses import replace

from chat.book import sameness
from chat.models import CuratedAnswer, EmergencyContact, Mode, Status
from chat.rendering import links_in
from chat.routing import names_a_record
from chat.tools import Passage
from chat.understanding import intent
from corpus.language.words import folded
from corpus.markup import escape

from .sources import source_of
from .turn import Reply, Turn
from .wording import aside, paragraphs, passed_deadlines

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


def curated_reply(turn: Turn) -> Reply | None:
    in_force = CuratedAnswer.objects.in_force(turn.today).order_by("-reviewed_at")
    examples = [(question, curated) for curated in in_force for question in curated.questions]
    match = sameness.best_match(turn.question, [question for question, _ in examples], turn.campus_names)
    if match is None:
        return None
    curated = examples[match][1]
    passages = [
        Passage(page.title if page else url, curated.answer, url, curated.reviewed_at, origin="curated")
        for url, page in curated.source_pages().items()
    ]
    marks = "".join(f"[{number}]" for number in range(1, len(passages) + 1))
    answer = curated.answer.strip()
    text = paragraphs(answer, marks) if "\n" in answer else f"{answer} {marks}".strip()
    text = paragraphs(text, passed_deadlines(turn, answer))
    return Reply(Status.ANSWERED, text, Mode.CURATED, list(map(source_of, passages)), links_in(text))


def small_talk_reply(turn: Turn) -> Reply | None:
    """Greetings and thanks, a question back, or turning away what is clearly off topic."""
    found = intent.classify(turn.question, bool(turn.earlier_questions))
    if found.kind == intent.Kind.QUESTION:
        return None
    if found.kind != intent.Kind.OFF_TOPIC:
        return Reply(Status.CONVERSATIONAL, found.reply)
    names_the_campus = any(f" {folded(name)} " in f" {folded(turn.question)} " for name in turn.campus_names)
    return None if names_the_campus or names_a_record(turn.question) else Reply(Status.OFF_TOPIC, found.reply)
