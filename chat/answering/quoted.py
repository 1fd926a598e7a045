"""An answer with no language model: from the router's tools, or quoted from the pages."""

import re
from typing import Any

from chat.models import Mode, Status
from chat.question import Part
from chat.quoting import Quotation, quote_answer
from chat.rendering import links_in
from chat.routing import Routed
from chat.tools import Call, Passage
from chat.tools.pages import LOCAL_SEARCH, SEARCH
from chat.workers import work
from corpus.language.words import folded
from corpus.markup import CITATION, IMAGE, escape

from .sources import source_of
from .turn import Reply, Turn
from .wording import paragraphs, passed_deadlines, say, where_else


async def search_for(turn: Turn, part: Part) -> Call:
    arguments = {"query": part.text[:2000]}
    turn.announce(SEARCH, arguments)
    return await work((SEARCH if turn.paid else LOCAL_SEARCH).call, arguments)


def from_pages(turn: Turn, part: Part, search: Call) -> Reply:
    assert search.result.search
    return _from_quotes(turn, quote_answer(search.result.search))


def from_records(turn: Turn, routed: Routed) -> Reply:
    status, sources, text = routed.status, list(map(source_of, routed.sources)), routed.markdown
    if sources and _is_about_another_school(turn, sources[0]):
        status, text = Status.UNSURE, paragraphs(say(turn, "elsewhere", escape(turn.profile.name)), text)
    elif status in (Status.UNSURE, Status.NO_ANSWER):
        text = paragraphs(text, where_else(turn, {}))
    return Reply(
        status,
        text,
        Mode.QUOTED,
        sources,
        links_in(routed.markdown),
        [card for call in routed.calls for card in call.result.cards],
        routed.suggestions,
    )


def _from_quotes(turn: Turn, quotation: Quotation) -> Reply:
    if not quotation.quotes:
        text = f"{say(turn, 'no_answer', escape(turn.profile.name))} {where_else(turn, {})}"
        return Reply(Status.NO_ANSWER, text, Mode.QUOTED)
    sources = [source_of(Passage.of(quote.hit), quote.markdown) for quote in quotation.quotes]
    quotes = [_cited(quote.markdown, number) for number, quote in enumerate(quotation.quotes, 1)]
    passed = passed_deadlines(turn, *(f"# {s['title']}\n# {s['section']}\n{s['quote']}" for s in sources))
    if _is_about_another_school(turn, sources[0]):
        text = paragraphs(say(turn, "elsewhere", escape(turn.profile.name)), quotes[0])
        return Reply(Status.UNSURE, text, Mode.QUOTED, sources[:1], links_in(text))
    if quotation.status == Status.ANSWERED:
        text = paragraphs(say(turn, "in_english"), *quotes, passed)
    else:
        # The quoted pages are listed as sources already.
        cited = {source["url"] for source in sources}
        others = {url: title for url, title in turn.closest_pages().items() if url not in cited}
        text = paragraphs(say(turn, "unsure"), *quotes, passed, where_else(turn, others))
    return Reply(quotation.status, text, Mode.QUOTED, sources, links_in(text))


def _is_about_another_school(turn: Turn, source: dict[str, Any]) -> bool:
    """The same question about another school matches this one's pages in every other word."""
    said = folded(" ".join(source[part] for part in ("url", "title", "section", "quote")))
    return any(name not in said for name in turn.understood.other_schools)


def _cited(markdown: str, number: int) -> str:
    # A page's own footnote marks must not pass for citations.
    markdown = CITATION.sub(r"(\1)", IMAGE.sub("", markdown)).strip()
    ends_in_table = re.search(r"^\s*\|.*\Z", markdown, re.MULTILINE)
    return f"{markdown}\n\n[{number}]" if ends_in_table else f"{markdown} [{number}]"
