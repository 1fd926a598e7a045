"""With no language model, picks the campus tools for a question and words their results.

A question is taken only where a record clearly is what was asked for. Anything else is left to search.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from django.db import connection

from campus.models import Source
from chat.campus_tools.findings import Finding, Statement, written
from chat.campus_tools.indexes import Facts
from chat.campus_tools.places import Places
from chat.models import Status
from chat.rendering import escape
from chat.routed import Routed
from chat.tools import BadArgumentsError, Call
from corpus.localmodels import ModelUnavailableError

from . import campus_life, courses, dates, people, sections
from .asks import Ask, Outcome, asks_in
from .intents import OTHER, classifier
from .parallel import each
from .reading import read, tidied
from .suggestions import suggestions

HANDLERS: dict[str, Callable[[Ask, str, float], list[Call | None]]] = {
    "course": courses.answer,
    "sections": sections.answer,
    "dates": dates.answer,
    "people": people.answer,
    "events": campus_life.about_events,
    "places": campus_life.about_places,
    "aid": campus_life.about_aid,
    "program": campus_life.about_programs,
}
_AGAIN = frozenset({"and", "what", "how", "about", "for", "in", "the", "ok", "okay", "then", "so"})
BY_NAME = ("places", "program", "dates", "events")
LONGEST_MESSAGE = 500
MOST_ASKS = 4
MOST_EARLIER = 4
LOWEST_SCORE = 0.15
USUAL_OTHER = 0.2  # what most questions score as none of the intents
RUNNER_UP = 0.5  # of the best score


def route(question: str, earlier: Sequence[str]) -> Routed | None:
    """None leaves the question to search. `earlier` holds the student's messages, oldest first."""
    if len(question) > LONGEST_MESSAGE or not Source.objects.exists():
        return None
    asks: list[Ask] = []
    try:
        facts = Facts()
        for message in [*earlier[-MOST_EARLIER:], question]:
            asks = asks_in(message[:LONGEST_MESSAGE], asks[-1] if asks else None, facts, _answer)
        outcomes = each(lambda ask: ask.outcome, asks[:MOST_ASKS])
        answered = [ask for ask, outcome in zip(asks, outcomes, strict=False) if outcome.calls]
        if not answered and len(asks) == 1 and (whole := asks[0].with_its_context()) and whole.outcome.calls:
            asks = answered = [whole]
    except ModelUnavailableError:
        return None
    # Search would do better by a message that is mostly about something else.
    if not answered or 2 * len(answered) < len(asks):
        return None
    return _composed(answered, [ask for ask in asks if not any(ask is other for other in answered)])


def names_a_record(message: str) -> bool:
    """Whether it names a course, a person or a place of this campus."""
    facts, message = Facts(), tidied(message[:LONGEST_MESSAGE])
    with suppress(ModelUnavailableError):
        if any(word.kind in ("course", "person") for word in read(message, facts)):
            return True
    return facts[Places].are_in(message)


def warm() -> None:
    """Load the examples and the names now, so that the first student does not wait for them."""
    if Source.objects.exists():
        route("Who is Dr. Doe?", [])
    connection.close()


def _answer(ask: Ask) -> Outcome:
    if repeated := _repeated(ask):
        return repeated.outcome
    if ask.named("course") and len(ask.masked.split()) == 2:
        return _attempt(ask, "course.about", 1)
    if ask.previous and ask.masked.startswith(("what about ", "how about ")):
        last = ask.previous.outcome.intent
        if last.startswith(BY_NAME) and (outcome := _attempt(ask, last, 1)).calls:
            return outcome
    scores = classifier().scores(ask.masked)
    floor = max(LOWEST_SCORE, RUNNER_UP * max(scores.values()))
    doubt = max(0, scores[OTHER] - USUAL_OTHER)
    for intent, score in scores.items():
        # A place's name is all there is to such a question, so finding one settles what was meant.
        likely = score >= floor and (score > scores[OTHER] or intent == "places.where")
        if likely and (outcome := _attempt(ask, intent, score - doubt)).calls:
            return outcome
    return Outcome(guess=next(iter(scores)))


def _attempt(ask: Ask, intent: str, score: float) -> Outcome:
    domain, _, detail = intent.partition(".")
    try:
        calls = HANDLERS[domain](ask, detail, score)
    except BadArgumentsError:  # such as a name too long to be one
        return Outcome()
    return Outcome(intent, [call for call in calls if call]) if all(calls) else Outcome()


def _repeated(ask: Ask) -> Ask | None:
    """The last question again, about another course, term or person."""
    new = [word for word in ask.words if word.kind not in ("word", "mark")]
    rest = {word.text for word in ask.words if word.kind == "word"}
    if not (ask.previous and new and rest & {"and", "about"} and rest <= _AGAIN):
        return None
    before = ask.previous
    while again := _repeated(before):
        before = again
    kinds = {word.kind.removeprefix("unknown ") for word in new}
    kept = [word for word in before.words if word.kind not in kinds and word.kind != "mark"]
    at = next((n for n, word in enumerate(before.words) if word.kind in kinds), len(kept))
    return replace(before, words=[*kept[:at], *new, *kept[at:]], previous=before)


def _composed(answered: list[Ask], left: list[Ask]) -> Routed:
    distinct = {(call.tool, str(call.arguments)): call for ask in answered for call in ask.outcome.calls}
    calls = list(distinct.values())
    findings = [call.result for call in calls if isinstance(call.result, Finding)]
    statements: list[Statement] = []
    for finding in findings:
        said = {statement.markdown for statement in statements if not statement.markdown.startswith("- ")}
        statements += [statement for statement in finding.statements if statement.markdown not in said]
    for ask in left:
        domain = answered[0].outcome.intent.partition(".")[0]
        if ask.unfamiliar(domain) or not ask.outcome.guess.startswith(domain):
            statements.append(
                Statement(f"I have no record for “{escape(ask.text)}”. Ask it alone and I'll search.")
            )
    markdown, sources = written(statements)
    status = Status.ANSWERED if all(finding.sure for finding in findings) else Status.UNSURE
    return Routed(markdown, sources, calls, status, suggestions(calls[0], answered[0].facts))
