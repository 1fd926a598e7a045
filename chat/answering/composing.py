"""One reply from the replies to a message's parts."""

from collections.abc import Mapping

from django.utils.text import Truncator

from chat.models import Mode, Status
from chat.question import Part
from chat.workers import work
from corpus.markup import CITATION, escape

from .gathering import Gathered
from .quoted import from_pages, from_records
from .turn import Reply, Turn
from .wording import paragraphs, say

HEADING_CHARS = 100


async def quoted_reply(turn: Turn, gathered: Gathered, curated: Mapping[Part, Reply]) -> Reply:
    """With no language model. `curated` holds the parts that editors have answered."""
    replies = dict(curated)
    for part, search in gathered.searches.items():
        replies[part] = await work(from_pages, turn, part, search)
    replies |= dict.fromkeys(gathered.left, Reply(Status.NO_ANSWER, say(turn, "ask_alone"), Mode.QUOTED))
    return composed(
        turn, replies, await work(from_records, turn, gathered.records) if gathered.records else None
    )


def composed(turn: Turn, replies: Mapping[Part, Reply], from_the_records: Reply | None = None) -> Reply:
    """Each reply stands under its question, and the whole is no surer than its least sure part."""
    sections = [("", from_the_records)] if from_the_records else []
    for part in turn.understood.parts:
        if (reply := replies.get(part)) and not any(_repeats(reply, other) for _, other in sections):
            sections.append((Truncator(" ".join(part.typed.split())).chars(HEADING_CHARS), reply))
    if len(sections) == 1:
        return sections[0][1]
    statuses, modes = {reply.status for _, reply in sections}, {reply.mode for _, reply in sections}
    whole = Reply(
        statuses.pop() if len(statuses) == 1 else Status.UNSURE,
        "",
        modes.pop() if len(modes) == 1 else Mode.QUOTED,
    )
    for number, (heading, reply) in enumerate(sections, 1):
        whole = _followed_by(whole, heading and f"**{number}.** *“{escape(heading)}”*", reply)
    return whole


def _repeats(reply: Reply, other: Reply) -> bool:
    """A question put twice over finds the same passage."""
    return reply is other or (bool(reply.sources) and reply.text == other.text)


def _followed_by(first: Reply, heading: str, second: Reply) -> Reply:
    text = CITATION.sub(lambda mark: f"[{int(mark[1]) + len(first.sources)}]", second.text)
    return Reply(
        first.status,
        paragraphs(first.text, heading, text),
        first.mode,
        first.sources + second.sources,
        first.links + second.links,
        first.cards + second.cards,
        first.suggestions + second.suggestions,
    )
