"""The replies that need no search: editors' answers and small talk."""

from chat.book import sameness
from chat.models import CuratedAnswer, Mode, Status
from chat.rendering import links_in
from chat.routing import names_a_record
from chat.tools import Passage
from chat.understanding import intent
from corpus.language.words import folded

from .sources import source_of
from .turn import Reply, Turn
from .wording import paragraphs, passed_deadlines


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
