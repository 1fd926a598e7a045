"""A reply that rests on a value that the campus's pages dispute gives every value, or the confirmed one."""

import re
from dataclasses import replace
from typing import Any

from django.db.models import QuerySet

from campus.models import AuditFinding
from campus.models.audit import Excerpt
from chat.models import Mode, Status
from chat.tools import Passage
from corpus.citing import opened_at
from corpus.keeping import kept
from corpus.language import facts
from corpus.language.values import differ, read_values
from corpus.language.words import folded, is_within
from corpus.markup import CITATION, escape, plain, split_sentences
from corpus.models import Document, Origin

from .sources import source_of
from .turn import Reply, Turn
from .wording import aside, paragraphs, say

State = AuditFinding.State


def with_disputes(turn: Turn, reply: Reply) -> Reply:
    """An editor's own answer stands as it was written."""
    urls = [source["url"] for source in reply.sources if source["url"]]
    if _disputed_pages().isdisjoint(urls) or reply.mode == Mode.CURATED:
        return reply
    for finding in _disputes().filter(urls__overlap=urls):
        if finding.person not in folded(reply.text):
            continue  # a directory may give someone else the same room or phone
        if used := [excerpt for excerpt in finding.excerpts if _rests_on(turn, reply, excerpt)]:
            heed = _corrected if finding.state == State.SETTLED else _with_every_value
            reply = heed(turn, reply, finding, used)
    return reply


def _disputes() -> QuerySet[AuditFinding]:
    standing = AuditFinding.objects.standing().filter(kind=AuditFinding.Kind.CONTRADICTION)
    return standing.exclude(state=State.DISMISSED)


@kept("campus_auditfinding")
def _disputed_pages() -> frozenset[str]:
    return frozenset(url for urls in _disputes().values_list("urls", flat=True) for url in urls)


def _rests_on(turn: Turn, reply: Reply, excerpt: Excerpt) -> bool:
    if not any(_holds(source, excerpt, reply.mode) for source in reply.sources):
        return False
    text = plain(reply.text)
    # Of a count in another language, only the number can be recognised.
    as_a_number = turn.language != "en" and re.search(rf"\b{re.escape(excerpt['key'])} \w", text)
    return bool(as_a_number or _places(text, excerpt))


def _holds(source: dict[str, Any], excerpt: Excerpt, mode: str) -> bool:
    """A record is read from its page, but has none of the page's wording."""
    is_record = source["origin"] == Origin.CAMPUS
    used = source["quote" if mode == Mode.QUOTED else "passage"]
    return source["url"] == excerpt["url"] and (is_record or is_within(excerpt["text"], used))


def _places(text: str, excerpt: Excerpt) -> list[tuple[int, int]]:
    """Where a text gives the excerpt's value, however it is spelt."""
    measure = excerpt["measure"].replace("fax", "phone")
    read = [
        (each.start, each.end)
        for each in read_values(text)
        if (each.measure, each.key) == (measure, excerpt["key"])
    ]
    return read or [
        found.span() for found in re.finditer(rf"(?<!\w){re.escape(excerpt['value'])}(?![,.]?\w)", text)
    ]


def _with_every_value(turn: Turn, reply: Reply, finding: AuditFinding, used: list[Excerpt]) -> Reply:
    # A page that was hidden a moment ago must not be cited while the audit catches up.
    live = Document.objects.live().only("pk").in_bulk([each["document"] for each in finding.excerpts])
    sides = {each["key"]: each for each in [*finding.excerpts[::-1], *used] if each["document"] in live}
    measure = used[0]["measure"]
    others = [each for key, each in sides.items() if differ(measure, key, used[0]["key"])]
    is_said = say(turn, "disagree") in reply.text or all(s["origin"] == Origin.CAMPUS for s in reply.sources)
    if not others or (is_said and all(each in used for each in others)):
        return reply
    sources = list(reply.sources)
    values = [f"**{escape(each['value'])}** [{_number(sources, each)}]" for each in (used[0], *others)]
    note = say(turn, "disputed", ", ".join(values[:-1]), values[-1])
    is_the_answer = facts.asked(turn.understood.text) & facts.held(" ".join(finding.values))
    status = Status.UNSURE if is_the_answer and reply.status == Status.ANSWERED else reply.status
    return replace(reply, status=status, text=paragraphs(reply.text, note), sources=sources)


def _corrected(turn: Turn, reply: Reply, finding: AuditFinding, used: list[Excerpt]) -> Reply:
    right = finding.sides[finding.right][0]
    wrong = {each["key"]: each for each in used if differ(each["measure"], each["key"], finding.right)}
    if not wrong:
        return reply
    text, status, sources = reply.text, reply.status, list(reply.sources)
    for excerpt in wrong.values():
        text = _replaced(text, excerpt, escape(right["value"]))
    if say(turn, "disagree") in text:
        text, status = text.replace(say(turn, "disagree"), "").strip(), Status.ANSWERED
    note = aside(turn, "confirmed", escape(right["value"]))
    if Document.objects.live().filter(pk=right["document"]).exists():
        note += f" [{_number(sources, right)}]"
    return replace(reply, status=status, text=paragraphs(note, text), sources=sources)


def _replaced(text: str, excerpt: Excerpt, right: str) -> str:
    """Where a reply has the value twice, the other may be of something else."""
    part = text
    if len(_places(text, excerpt)) > 1:
        sentences = (
            sentence for line in CITATION.sub("\n", text).split("\n") for sentence in split_sentences(line)
        )
        own = [sentence for sentence in sentences if is_within(excerpt["text"], plain(sentence))]
        part = own[0] if len(own) == 1 else ""
    if len(places := _places(part, excerpt)) != 1:
        return text
    start, end = places[0]
    return text.replace(part, part[:start] + right + part[end:])


def _number(sources: list[dict[str, Any]], excerpt: Excerpt) -> int:
    """Of the source that shows the excerpt, which is added if there is none."""
    for number, source in enumerate(sources, 1):
        if source["url"] == excerpt["url"] and is_within(excerpt["text"], source["quote"]):
            return number
    page = Document.objects.only("checked_at", "origin").filter(pk=excerpt["document"]).first() or Document()
    passage = Passage(
        excerpt["title"],
        escape(excerpt["text"]),
        excerpt["url"],
        page.checked_at,
        excerpt["section"],
        page.origin,
    )
    sources.append(source_of(passage) | {"link": opened_at(excerpt["url"], excerpt["text"])})
    return len(sources)
