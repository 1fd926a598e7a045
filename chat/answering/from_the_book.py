"""The replies that need no search: an answer that editors have approved, or a sure and current draft."""

from dataclasses import replace

from campus.lookups import offices
from chat.book import finding
from chat.book.entries import State
from chat.book.finding import Found
from chat.models import CuratedAnswer, Mode, Status
from chat.providers.config import configured
from chat.question import Kind, Part
from chat.rendering import links_in
from chat.routing import route
from chat.routing.notes import Notes
from chat.tools import Passage
from chat.tools.records import attempt
from corpus.language import facts
from corpus.markup import escape
from corpus.models import Document

from .quoted import from_quotes
from .sources import source_of
from .turn import Reply, Turn
from .wording import aside, paragraphs, passed_deadlines


def book_replies(turn: Turn) -> dict[Part, Reply]:
    question, names = turn.understood, turn.campus_names
    if question.other_schools:
        return {}
    own = finding.own_questions(turn.today, names)
    # An editor's wording may be cut into parts, or changed by a synonym, as a message is.
    whole = finding.by_own_wording(turn.question, own, turn.today, names, exactly=True)
    if whole and whole.entry.state == State.APPROVED:
        return dict.fromkeys(question.parts, _approved(turn, whole))
    replies = {}
    for part in question.parts:
        found = finding.by_own_wording(part.text, own, turn.today, names)
        if not found and question.kind == Kind.QUESTION:
            found = finding.by_standard(part, turn.today)
        if found:
            turn.answer.entry = turn.answer.entry or found.entry.key
            is_approved = found.entry.state == State.APPROVED
            if reply := _approved(turn, found) if is_approved else _drafted(turn, part, found):
                replies[part] = reply
    return replies


def _drafted(turn: Turn, part: Part, found: Found) -> Reply | None:
    """Where a language model answers, only its own draft will do, and only where it would write the same."""
    written = turn.paid and configured()
    if found.entry.state != State.ANSWERED or not (draft := found.entry.draft):
        return None
    if is_for_the_records(part.said, turn.understood.memory.looked_up):
        return None
    quotation = found.entry.quotation
    if quotation and any(
        facts.is_left_unanswered(part.said, quote.markdown) for quote in quotation.quotes[:1]
    ):
        return None
    checked = dict(Document.objects.filter(pk__in=draft.documents).values_list("pk", "checked_at"))
    if written and draft.text and turn.language == "en" and not turn.earlier:
        text = paragraphs(draft.text, passed_deadlines(turn, draft.text))
        reply = Reply(Status.ANSWERED, text, Mode.MODEL, draft.sources, links_in(text))
    elif not written and quotation and quotation.status == Status.ANSWERED:
        hits = [
            replace(q.hit, checked_at=checked.get(q.hit.document_id, q.hit.checked_at))
            for q in quotation.quotes
        ]
        quotes = [replace(quote, hit=hit) for quote, hit in zip(quotation.quotes, hits, strict=True)]
        reply = from_quotes(turn, part, replace(quotation, quotes=quotes))
    else:
        return None
    turn.understood = turn.understood.remembering(looked_up=())
    return _noted(turn, found, reply)


def is_for_the_records(question: str, notes: Notes = ()) -> bool:
    """A record knows today's date, and goes before any page."""
    routed, details = route(question, notes)[0], offices.office_details(question)
    return bool(
        (routed and routed.status == Status.ANSWERED) or (details and attempt(offices.FIND, **details))
    )


def _approved(turn: Turn, found: Found) -> Reply:
    curated = found.entry.curated
    assert curated
    sources = [source_of(_passage(curated, url, page)) for url, page in curated.source_pages().items()]
    marks = "".join(f"[{number}]" for number in range(1, len(sources) + 1))
    answer = curated.answer.strip()
    text = paragraphs(
        paragraphs(answer, marks) if "\n" in answer else f"{answer} {marks}".strip(),
        passed_deadlines(turn, answer),
        aside(turn, "approved", escape(curated.owner)) if curated.owner_is_public else "",
    )
    return _noted(turn, found, Reply(Status.ANSWERED, text, Mode.CURATED, sources, links_in(text)))


def _passage(curated: CuratedAnswer, url: str, page: Document | None) -> Passage:
    """The page's own words, never the editor's."""
    quoted = "\n".join(filter(None, curated.quotes.get(url, ())))
    return Passage(
        page.title if page else url, quoted, url, page.checked_at if page else None, origin="curated"
    )


def _noted(turn: Turn, found: Found, reply: Reply) -> Reply:
    turn.answer.entry = found.entry.key
    pages = [{"url": source["url"], "title": source["title"]} for source in reply.sources]
    turn.add_step("answer_book", 0, query=f"{found.entry.key}: {found.why}", results=1, sources=pages)
    return reply
