"""A notice leads any answer that it bears on."""

from dataclasses import replace
from datetime import datetime

from django.db.models import Max
from django.utils import timezone

from chat import meaning
from chat.models import Status
from chat.question import Kind, Part
from chat.rendering import links_in
from chat.understanding.resemblance import resembles
from corpus.keeping import kept
from corpus.markup import escape
from helpdesk.models import Notice

from .turn import Reply, Turn
from .wording import aside, paragraphs, say, written_day

# A notice shown in vain costs a line, and one left out may cost a wasted journey.
SAME_SUBJECT = 0.42
SAME_SUBJECT_AND_OFFICE = 0.25


def with_notices(turn: Turn, reply: Reply) -> Reply:
    if turn.understood.kind not in (Kind.QUESTION, Kind.AMBIGUOUS, Kind.OFF_TOPIC):
        return reply
    if not (end := _last_end()) or end <= timezone.now():
        return reply
    leading = [
        notice
        for notice in Notice.objects.in_force()
        if any(bears_on(notice, part, _is_for(notice, part, turn)) for part in turn.understood.parts)
    ]
    if not leading:
        return reply
    text = paragraphs(*(_worded(turn, notice) for notice in leading))
    # Beside a closure, a guess at the usual hours or classes only distracts.
    is_overruled = any(resembles(notice.text, "closure") for notice in leading) and all(
        resembles(part.text, "visit") for part in turn.understood.parts
    )
    if reply.status in (Status.NO_ANSWER, Status.OFF_TOPIC) or (
        is_overruled and reply.status == Status.UNSURE
    ):
        return Reply(
            Status.UNSURE, paragraphs(text, say(turn, "only_notice")), links=links_in(text), cards=reply.cards
        )
    text = paragraphs(text, aside(turn, "despite_notice"))
    return replace(reply, text=paragraphs(text, reply.text), links=[*links_in(text), *reply.links])


@kept("helpdesk_notice")
def _last_end() -> datetime | None:
    return Notice.objects.aggregate(last=Max("ends_at"))["last"]


def bears_on(notice: Notice, part: Part, for_its_office: bool) -> bool:
    said, asked = meaning.vector(notice.text), meaning.vector(part.text)
    if said is None or asked is None:
        return for_its_office or not notice.office
    if resembles(notice.text, "closure"):
        if resembles(part.text, "visit") and (for_its_office or not notice.office):
            return True
        if notice.office and part.office and not for_its_office:  # "closed today" is like any "is it open"
            return False
    return float(said @ asked) >= (SAME_SUBJECT_AND_OFFICE if for_its_office else SAME_SUBJECT)


def _is_for(notice: Notice, part: Part, turn: Turn) -> bool:
    office = notice.office
    return office is not None and (
        office == turn.answer.office or bool(office.kind and office.kind == part.office)
    )


def _worded(turn: Turn, notice: Notice) -> str:
    """With the day of its posting, since "today" in it is read later, and kept in the conversation."""
    day = notice.starts_at.astimezone(turn.profile.zone)
    heading = say(turn, "notice", escape(str(notice.office or turn.profile.name)), written_day(turn, day))
    more = f" [{say(turn, 'more')}](<{notice.url}>)" if notice.url else ""
    return f"> **{heading}** {escape(notice.text_in(turn.language))}{more}"
