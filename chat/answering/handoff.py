"""Whose question it is, and when to offer a person."""

import re
from dataclasses import replace

from campus.models import Office
from campus.offices.kinds import OFFICE_NAMES, OFFICE_TOPICS
from chat.models import Answer, Status
from chat.question import Question
from chat.routing import names_a_record
from chat.understanding.resemblance import resembles
from corpus.language.words import folded
from helpdesk.cards import handoff_card

from .turn import Reply, Turn
from .wording import say

UNHELPFUL = (Status.NO_ANSWER, Status.UNSURE, Status.OFF_TOPIC, Status.ERROR)
DRAFT_CHARS = 2000
_ABOUT_SOMETHING = re.compile(r"\b(?:about|regarding) (?!(?:this|that|it)$)")


def person_reply(turn: Turn) -> Reply | None:
    """For a message that asks for a person and for nothing else, so that there is nothing to look up."""
    question = turn.understood
    if not resembles(turn.question, "person") or _ABOUT_SOMETHING.search(_said(question)):
        return None
    is_in_the_book = any(part.standard and part.standard.same and part.office for part in question.parts)
    wants_a_detail = any(part.asks for part in question.parts) and "me" not in _said(question).split()
    if is_in_the_book or wants_a_detail or names_a_record(turn.question):
        return None
    turn.understood = question.changed(memory=turn.previous.memory)
    return Reply(Status.CONVERSATIONAL, say(turn, "person"))


def with_handoff(turn: Turn, reply: Reply) -> Reply:
    """Also notes the office that the question belongs to."""
    earlier = _earlier(turn)
    wanted = any(
        resembles(said, "person") for said in {turn.question, *(p.typed for p in turn.understood.parts)}
    )
    before = next((answer.office for answer in earlier if answer.office), None)
    own = _named(turn) if wanted else None
    if reply.status != Status.CONVERSATIONAL:
        own = own or _owner(turn, reply) or _named(turn)
    turn.answer.office = own or (before if wanted else None) or turn.host_office
    if not (wanted or _is_stuck(reply, earlier)):
        return reply
    if wanted and reply.status in (Status.NO_ANSWER, Status.OFF_TOPIC):
        reply = Reply(Status.CONVERSATIONAL, say(turn, "person"))
    asked = [answer.question for answer in earlier if answer.status != Status.CONVERSATIONAL]
    draft = f"{asked[0]}\n{turn.question}"[:DRAFT_CHARS] if asked and wanted and not own else turn.question
    card = handoff_card(turn.answer.office or before, turn.profile) | {"draft": draft}
    return replace(reply, cards=[*reply.cards, card])


def _earlier(turn: Turn) -> list[Answer]:
    """The last few, the latest first."""
    if turn.is_first or not turn.answer.conversation:
        return []
    past = turn.answer.conversation.answers.exclude(status__in=[Status.RUNNING, Status.URGENT])
    return list(past.select_related("office", "feedback").order_by("-created_at")[:3])


def _is_stuck(reply: Reply, earlier: list[Answer]) -> bool:
    """Two replies running did not help: this one and the last, or the two before it."""
    failed = [_did_not_help(answer) for answer in earlier[:2]]
    if reply.status in UNHELPFUL:
        return failed[:1] == [True]
    return failed == [True, True] and reply.status != Status.CONVERSATIONAL


def _did_not_help(answer: Answer) -> bool:
    return not answer.feedback.helpful if hasattr(answer, "feedback") else answer.status in UNHELPFUL


def _said(question: Question) -> str:
    return folded(" ".join(part.said for part in question.parts))


def _named(turn: Turn) -> Office | None:
    said = re.sub(r"\bits?\b", "", _said(turn.understood))  # far more often the pronoun than the help desk
    kinds = [kind for words in (OFFICE_NAMES, OFFICE_TOPICS) for kind in words if words[kind].search(said)]
    return _first_of(turn, kinds)


def _owner(turn: Turn, reply: Reply) -> Office | None:
    """The office of the subject, or else of the page that answered."""
    if office := _first_of(turn, [part.office for part in turn.understood.parts]):
        return office
    answered = reply.status == Status.ANSWERED and reply.sources
    return Office.objects.owning(reply.sources[0]["url"]) if answered else None


def _first_of(turn: Turn, kinds: list[str]) -> Office | None:
    return next((turn.offices[kind] for kind in kinds if kind in turn.offices), None)
