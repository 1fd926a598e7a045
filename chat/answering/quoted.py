"""An answer with no language model: from the router's tools, or quoted from the pages."""

import re
from dataclasses import replace
from typing import Any

from campus.lookups import offices
from campus.lookups.findings import written
from campus.lookups.offices import office_details
from chat.models import Mode, Status
from chat.question import Part
from chat.quoting import Quotation, Quote, quote_answer
from chat.rendering import links_in
from chat.routing import Routed
from chat.standards.focus import focus_of
from chat.tools import Call, Passage
from chat.tools.pages import SEARCH, search_tool
from chat.tools.records import attempt
from chat.workers import work
from corpus.language.words import folded
from corpus.markup import CITATION, IMAGE, escape

from .sources import source_of
from .turn import Reply, Turn
from .wording import aside, before_a_quote, paragraphs, passed_deadlines, say, whom_to_ask


async def search_for(turn: Turn, part: Part) -> Call:
    """The office's own record, if that is all that was asked for, or else the pages."""
    if (details := office_details(part.text)) and (call := await work(attempt, offices.FIND, **details)):
        return call
    arguments = {"query": part.text[:2000]}
    turn.announce(SEARCH, arguments)
    return await work(search_tool(focus_of(part), local_only=not turn.paid).call, arguments)


def from_pages(turn: Turn, part: Part, search: Call) -> Reply:
    if finding := search.result.finding:
        text, passages = written(finding.statements)
        return from_records(turn, Routed(text, passages, [search], Status.ANSWERED))
    assert search.result.search
    quotation = quote_answer(search.result.search)
    if part in turn.rejected and quotation.status == Status.ANSWERED:
        quotation = replace(quotation, status=Status.UNSURE)
    return from_quotes(turn, part, quotation)


def from_records(turn: Turn, routed: Routed) -> Reply:
    status, sources, text = routed.status, list(map(source_of, routed.sources)), routed.markdown
    if sources and _is_about_another_school(turn, sources[0]):
        status, text = Status.UNSURE, paragraphs(say(turn, "elsewhere", escape(turn.profile.name)), text)
    elif status in (Status.UNSURE, Status.NO_ANSWER):
        text = paragraphs(text, whom_to_ask(turn))
    text = paragraphs(before_a_quote(turn) if sources else "", text)
    return Reply(
        status,
        text,
        Mode.QUOTED,
        sources,
        links_in(text),
        [card for call in routed.calls for card in call.result.cards],
        routed.suggestions,
    )


def from_quotes(turn: Turn, part: Part, quotation: Quotation) -> Reply:
    if not (quotes := quotation.quotes):
        text = f"{say(turn, 'no_answer', escape(turn.profile.name))} {whom_to_ask(turn, part.office)}"
        return Reply(Status.NO_ANSWER, text, Mode.QUOTED, links=links_in(text))
    sources = [source_of(replace(Passage.of(q.hit), scope=q.scope), q.markdown) for q in quotes]
    passed = passed_deadlines(turn, *(f"# {s['title']}\n# {s['section']}\n{s['quote']}" for s in sources))
    period = quotes[0].scope.period
    notes = passed or (aside(turn, "outdated", period.label) if period and quotes[0].is_past else "")
    if _is_about_another_school(turn, sources[0]):
        text = paragraphs(say(turn, "elsewhere", escape(turn.profile.name)), _cited(quotes[0], [1]))
        return Reply(Status.UNSURE, text, Mode.QUOTED, sources[:1], links_in(text))
    quoted = {quote.hit.document_id for quote in quotes}
    agreeing = [hit for hit in quotes[0].agreeing if hit.document_id not in quoted]
    sources += [source_of(Passage.of(hit), hit.matched) for hit in agreeing]
    numbers = [1, *range(len(quotes) + 1, len(sources) + 1)]
    if quotation.status == Status.ANSWERED:
        text = paragraphs(before_a_quote(turn), _cited(quotes[0], numbers), notes)
    else:
        pointers = map(_pointer, quotes, [numbers, [2]])
        # The page's own office, if the subject could well be its.
        speaker = quotes[0].scope.office
        office = whom_to_ask(turn, speaker if speaker in dict(part.offices) else part.office or speaker)
        text = paragraphs(say(turn, "disagree" if quotation.disagree else "unsure"), *pointers, notes, office)
    return Reply(quotation.status, text, Mode.QUOTED, sources, links_in(text))


def _is_about_another_school(turn: Turn, source: dict[str, Any]) -> bool:
    """The same question about another school matches this one's pages in every other word."""
    said = folded(" ".join(source[part] for part in ("url", "title", "section", "quote")))
    return any(name not in said for name in turn.understood.other_schools)


def _pointer(quote: Quote, numbers: list[int]) -> str:
    """The page, and the part of it that comes closest."""
    lines = _cited(quote, numbers).removeprefix(f"**{escape(quote.hit.title)}**").strip().split("\n")
    return paragraphs(
        f"**[{escape(quote.hit.title)}](<{quote.hit.url}>)**", "\n".join(f"> {line}" for line in lines)
    )


def _cited(quote: Quote, numbers: list[int]) -> str:
    # A page's own footnote marks must not pass for citations.
    markdown = CITATION.sub(r"(\1)", IMAGE.sub("", quote.markdown)).strip()
    marks = "".join(f"[{number}]" for number in numbers)
    if scope := escape(str(quote.scope)):
        return f"{markdown}\n\n*{scope}* {marks}"
    ends_in_table = re.search(r"^\s*\|.*\Z", markdown, re.MULTILINE)
    return f"{markdown}\n\n{marks}" if ends_in_table else f"{markdown} {marks}"
