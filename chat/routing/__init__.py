"""With no language model, picks the campus tools for a question and words their results.

A question is taken only where a record clearly is what was asked for. Anything else is left to search.
"""

from contextlib import suppress

from django.db import connection

from campus import store
from campus.lookups.findings import Statement, written
from campus.lookups.indexes import Facts, Index
from campus.lookups.places import Places
from chat.models import Status
from corpus.localmodels import ModelUnavailableError

from . import absences
from .asks import Ask, asks_in
from .choosing import outcome_of
from .notes import Notes, last_ask, noted
from .parallel import each
from .reading import read, tidied
from .routed import Routed
from .suggestions import suggestions

__all__ = ["Routed", "names_a_record", "route", "warm"]

LONGEST_MESSAGE = 500
MOST_ASKS = 4


def route(message: str, notes: Notes = ()) -> tuple[Routed | None, Notes]:
    """None leaves the message to search. The notes are for the conversation's next message."""
    if len(message) > LONGEST_MESSAGE or not store.has_records():
        return None, ()
    try:
        facts = Facts()
        asks = asks_in(message, last_ask(notes, facts, outcome_of), facts, outcome_of)
        asks, rest = asks[:MOST_ASKS], asks[MOST_ASKS:]
        each(lambda ask: ask.outcome, asks)
        alone = asks[0] if len(asks) == 1 and not asks[0].outcome.calls else None
        if alone and (whole := alone.with_its_context()) and whole.outcome.calls:
            asks, alone = [whole], None
    except ModelUnavailableError:
        return None, ()
    return absences.explain(alone) if alone else _composed(asks, rest), noted(notes, asks)


def names_a_record(message: str) -> bool:
    """Whether it names a course, a person or a place of this campus."""
    facts, message = Facts(), tidied(message[:LONGEST_MESSAGE])
    with suppress(ModelUnavailableError):
        if any(word.kind in ("course", "person") for word in read(message, facts)):
            return True
    return bool(facts[Places].names_in(message))


def warm() -> None:
    """Load the examples and the names now, so that the first student does not wait for them."""
    if store.has_records():
        route("Who is Dr. Doe?")
        facts = Facts()
        for kind in Index.__subclasses__():
            facts[kind]
    connection.close()


def _composed(asks: list[Ask], rest: list[Ask]) -> Routed | None:
    answered = [ask for ask in asks if ask.outcome.calls]
    # Search would do better by a message that is mostly about something else.
    if not answered or 2 * len(answered) < len(asks):
        return None
    distinct = {(call.tool, str(call.arguments)): call for ask in answered for call in ask.outcome.calls}
    calls = list(distinct.values())
    findings = [call.result.finding for call in calls if call.result.finding]
    statements: list[Statement] = []
    for finding in findings:
        said = {statement.markdown for statement in statements if not statement.markdown.startswith("- ")}
        statements += [statement for statement in finding.statements if statement.markdown not in said]
    markdown, sources = written(statements)
    status = Status.ANSWERED if all(finding.sure for finding in findings) else Status.UNSURE
    unanswered = [ask.text for ask in asks if _asks_for_more(ask, answered[0])] + [ask.text for ask in rest]
    return Routed(markdown, sources, calls, status, suggestions(calls[0], answered[0].facts), unanswered)


def _asks_for_more(ask: Ask, answered: Ask) -> bool:
    """Not so a question that only puts the answered one in other words."""
    domain = answered.outcome.intent.partition(".")[0]
    differs = domain == "people" or ask.unfamiliar(domain) or not ask.outcome.guess.startswith(domain)
    return bool(differs) and not ask.outcome.calls
