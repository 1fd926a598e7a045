"""The replies that need no search: an answer that editors have approved, or a current draft."""

from dataclasses import replace

from campus.lookups import offices
from chat.book import finding
from chat.book.entries import Entry, State
from chat.book.finding import Found
from chat.models import CuratedAnswer, Mode, Status
from chat.providers.config import configured
from chat.question import Kind, Part
from chat.quoting import Quotation
from chat.rendering import links_in
from chat.routing import route
from chat.routing.notes import Notes
from chat.standards.matching import strange_terms
from chat.tools import Passage
from chat.tools.records import attempt
from corpus import sql
from corpus.language import facts
from corpus.language.audiences import ORDINARY, said_in
from corpus.language.words import terms
from corpus.markup import escape
from corpus.models import Document

from .quoted import from_quotes
from .sources import source_of
from .turn import Reply, Turn
from .wording import aside, paragraphs, passed_deadlines

JUST_THE_SAME = 0.8


def book_replies(turn: Turn) -> dict[Part, Reply]:
    question, names = turn.understood, turn.campus_names
    if question.other_schools:
        return {}
    own = finding.own_questions(turn.today, tuple(names))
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
            if found.entry.is_rejected:
                turn.rejected.add(part)
            is_approved = found.entry.state == State.APPROVED
            if reply := _approved(turn, found) if is_approved else _drafted(turn, part, found):
                replies[part] = reply
    return replies


def _drafted(turn: Turn, part: Part, found: Found) -> Reply | None:
    """Where a language model answers, only its own draft will do, and only where it would write the same."""
    entry, written = found.entry, turn.paid and configured()
    if not entry.draft or not _is_of_use(entry, part, turn.campus_names):
        return None
    if written and not (entry.draft.text and turn.language == "en" and not turn.earlier):
        return None
    is_sure = entry.state == State.ANSWERED
    if is_for_the_records(part.said, turn.understood.memory.looked_up, only_if_sure=is_sure):
        return None
    if written:
        text = paragraphs(entry.draft.text, passed_deadlines(turn, entry.draft.text))
        reply = Reply(Status.ANSWERED, text, Mode.MODEL, entry.draft.sources, links_in(text))
    elif entry.quotation and (entry.quotation.status == Status.ANSWERED or not is_sure):
        reply = from_quotes(turn, part, _as_last_checked(entry.quotation))
    else:
        return None
    turn.understood = turn.understood.remembering(looked_up=())
    return _noted(turn, found, reply)


def _is_of_use(entry: Entry, part: Part, names: list[str]) -> bool:
    """A draft is for the ordinary student and the plain question. Other words may find a surer one."""
    is_just_the_same = entry.state == State.UNSURE and part.standard and part.standard.score >= JUST_THE_SAME
    if entry.state not in (State.ANSWERED, State.DISAGREE) and not is_just_the_same:
        return False
    if part.audiences - ORDINARY - said_in(entry.question):
        return False
    quotes = entry.quotation.quotes if entry.quotation else []
    if any(facts.is_left_unanswered(part.said, quote.markdown) for quote in quotes[:1]):
        return False
    explained = terms(" ".join([*names, *(quote.markdown for quote in quotes)]))
    return not (entry.standard and strange_terms(part.said, entry.standard).difference(explained))


def _as_last_checked(quotation: Quotation) -> Quotation:
    pages = sql.array(quote.hit.document_id for quote in quotation.quotes)
    checked = dict(sql.fetch("SELECT id, checked_at FROM corpus_document WHERE id = ANY($1)", pages))
    quotes = [
        replace(q, hit=replace(q.hit, checked_at=checked.get(q.hit.document_id, q.hit.checked_at)))
        for q in quotation.quotes
    ]
    return replace(quotation, quotes=quotes)


def is_for_the_records(question: str, notes: Notes = (), *, only_if_sure: bool = True) -> bool:
    """A record knows today's date, and goes before any page."""
    routed, details = route(question, notes)[0], offices.office_details(question)
    if routed and (routed.status == Status.ANSWERED or not only_if_sure):
        return True
    return bool(details and attempt(offices.FIND, **details))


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
