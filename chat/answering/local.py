"""The replies that quote nothing: small talk and turning a message away."""

from chat.models import Status
from chat.question import Kind
from chat.routing import names_a_record
from corpus.search import Confidence

from .gathering import Gathered
from .turn import Reply, Turn
from .wording import say


def small_talk_reply(turn: Turn) -> Reply | None:
    """Greetings and thanks, or a question back."""
    question = turn.understood
    if question.kind in (Kind.QUESTION, Kind.OFF_TOPIC):
        return None
    phrase = f"which_{question.missing}" if question.kind == Kind.AMBIGUOUS else question.kind
    return Reply(Status.CONVERSATIONAL, say(turn, phrase), suggestions=list(question.choices))


def off_topic_reply(turn: Turn, gathered: Gathered) -> Reply | None:
    """A message that seems to be off topic is turned away only if the campus has nothing on it."""
    results = [search for call in gathered.searches.values() if (search := call.result.search)]
    on_a_page = any(hit.confidence != Confidence.LOW for search in results for hit in search.hits)
    if on_a_page or (gathered.records and gathered.records.sources) or names_a_record(turn.question):
        turn.understood = turn.understood.changed(kind=Kind.QUESTION)
        return None
    turn.understood = turn.understood.changed(memory=turn.previous.memory)
    return Reply(Status.OFF_TOPIC, say(turn, "off_topic"))
