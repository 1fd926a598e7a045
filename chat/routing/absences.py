"""What to say when no record answers and search would only quote the catalog."""

from campus.lookups import courses
from campus.lookups.catalog import Catalog, subject_of
from campus.lookups.findings import Statement, written
from campus.lookups.wording import listed
from chat.models import Status
from chat.tools.records import attempt
from corpus.language.words import terms
from corpus.markup import escape
from corpus.models import Origin
from corpus.search import search

from .asks import Ask
from .missing import what_is_missing
from .routed import Routed


def explain(ask: Ask) -> Routed | None:
    return _beyond_the_catalog(ask) or (_no_answer(text) if (text := what_is_missing(ask)) else None)


def _beyond_the_catalog(ask: Ask) -> Routed | None:
    catalog, known, guess = ask.facts[Catalog], ask.named("course"), ask.outcome.guess
    unknown = [code for code in ask.named("unknown course") if subject_of(code) in catalog.subjects]
    of_events = guess.startswith("events") and ask.has("event", "events")
    if not catalog.has_pages or not (known or unknown or of_events):
        return None
    pages = [hit for hit in search(ask.message, rerank=False).hits if hit.origin != Origin.CAMPUS]
    if of_events:
        return None if pages else _no_answer("I have no such events on record.")
    if any(_names(hit.text, code) for hit in pages for code in known + unknown):
        return None
    if unknown and guess.startswith(("course", "sections")):
        return _no_answer(f"The catalog I have does not list {listed(unknown, 'or')}.")
    if known and guess.startswith("sections"):
        return _no_answer(
            f"I have no class schedule for {listed(known)}{f' for {ask.term()}' if ask.term() else ''}, so I "
            "can't say whether, when or where it meets, or who teaches it."
        )
    # Some other page may hold the rule that was asked about, such as how to drop a class.
    return None if pages or unknown else _entries(known)


def _names(text: str, code: str) -> bool:
    return f" {' '.join(terms(code))} " in f" {' '.join(terms(text))} "


def _no_answer(text: str) -> Routed:
    return Routed(escape(text), [], [], Status.NO_ANSWER)


def _entries(codes: list[str]) -> Routed | None:
    calls = [call for code in codes[:2] if (call := attempt(courses.LOOK_UP, course=code))]
    said = [each for call in calls if call.result.finding for each in call.result.finding.statements]
    markdown, sources = written([Statement("I'm not sure. This is what the catalog says:"), *said])
    return Routed(markdown, sources, calls, Status.UNSURE) if calls else None
