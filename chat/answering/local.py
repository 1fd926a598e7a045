"""The replies that quote nothing: editors' answers, small talk and turning a message away."""

from chat.book import sameness
from chat.models import CuratedAnswer, Mode, Status
from chat.question import Kind, Part
from chat.rendering import links_in
from chat.routing import names_a_record
from chat.tools import Passage
from corpus.search import Confidence

from .gathering import Gathered
from .sources import source_of
from .turn import Reply, Turn
from .wording import paragraphs, passed_deadlines, say


def curated_replies(turn: Turn) -> dict[Part, Reply]:
    parts = turn.understood.parts
    if whole := _curated(turn, turn.question):
        return dict.fromkeys(parts, whole)
    others = (part for part in parts if part.text != turn.question)
    return {part: reply for part in others if (reply := _curated(turn, part.text))}


def _curated(turn: Turn, asked: str) -> Reply | None:
    in_force = CuratedAnswer.objects.in_force(turn.today).order_by("-reviewed_at")
    examples = [(question, curated) for curated in in_force for question in curated.questions]
    match = sameness.best_match(asked, [question for question, _ in examples], turn.campus_names)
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
    """Greetings and thanks, or a question back."""
    question = turn.understood
    if question.kind in (Kind.QUESTION, Kind.OFF_TOPIC):
        return None
    phrase = f"which_{question.missing}" if question.kind == Kind.AMBIGUOUS else question.kind
    return Reply(Status.CONVERSATIONAL, say(turn, phrase), suggestions=list(question.choices))


def off_topic_reply(turn: Turn, gathered: Gathered) -> Reply | None:
    """A message that seems to be off topic is turned away only if the campus has nothing on it."""
    if turn.understood.kind != Kind.OFF_TOPIC:
        return None
    results = [search for call in gathered.searches.values() if (search := call.result.search)]
    on_a_page = any(hit.confidence != Confidence.LOW for search in results for hit in search.hits)
    if on_a_page or (gathered.records and gathered.records.sources) or names_a_record(turn.question):
        turn.understood = turn.understood.changed(kind=Kind.QUESTION)
        return None
    turn.understood = turn.understood.changed(memory=turn.previous.memory)
    return Reply(Status.OFF_TOPIC, say(turn, "off_topic"))
