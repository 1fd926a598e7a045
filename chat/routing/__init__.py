"""With no language model, picks the campus tools for a question and words their results.

A question is taken only where a record clearly is what was asked for. Anything else is left to search.
"""

from collections.abc import Sequence
from contextlib import suppress

from django.db import connection

from campus.lookups.findings import Statement, written
from campus.lookups.indexes import Facts
from campus.lookups.places import Places
from campus.models import Source
from chat.models import Status
from chat.routed import Routed
from corpus.localmodels import ModelUnavailableError
from corpus.markup import escape

from . import absences
from .asks import Ask, asks_in
from .choosing import outcome_of
from .parallel import each
from .reading import read, tidied
from .suggestions import suggestions

LONGEST_MESSAGE = 500
MOST_ASKS = 4
MOST_EARLIER = 4


def route(question: str, earlier: Sequence[str]) -> Routed | None:
    """None leaves the question to search. `earlier` holds the student's messages, oldest first."""
    if len(question) > LONGEST_MESSAGE or not Source.objects.exists():
        return None
    asks: list[Ask] = []
    try:
        facts = Facts()
        for message in [*earlier[-MOST_EARLIER:], question]:
            asks = asks_in(message[:LONGEST_MESSAGE], asks[-1] if asks else None, facts, outcome_of)
        outcomes = each(lambda ask: ask.outcome, asks[:MOST_ASKS])
        answered = [ask for ask, outcome in zip(asks, outcomes, strict=False) if outcome.calls]
        if not answered and len(asks) == 1 and (whole := asks[0].with_its_context()) and whole.outcome.calls:
            asks = answered = [whole]
    except ModelUnavailableError:
        return None
    if not answered and len(asks) == 1:
        return absences.explain(asks[0])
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
    return bool(facts[Places].names_in(message))


def warm() -> None:
    """Load the examples and the names now, so that the first student does not wait for them."""
    if Source.objects.exists():
        route("Who is Dr. Doe?", [])
    connection.close()


def _composed(answered: list[Ask], left: list[Ask]) -> Routed:
    distinct = {(call.tool, str(call.arguments)): call for ask in answered for call in ask.outcome.calls}
    calls = list(distinct.values())
    findings = [call.result.finding for call in calls if call.result.finding]
    statements: list[Statement] = []
    for finding in findings:
        said = {statement.markdown for statement in statements if not statement.markdown.startswith("- ")}
        statements += [statement for statement in finding.statements if statement.markdown not in said]
    for ask in left:
        domain = answered[0].outcome.intent.partition(".")[0]
        if domain == "people" or ask.unfamiliar(domain) or not ask.outcome.guess.startswith(domain):
            statements.append(
                Statement(f"I have no record for “{escape(ask.text)}”. Ask it alone and I'll search.")
            )
    markdown, sources = written(statements)
    status = Status.ANSWERED if all(finding.sure for finding in findings) else Status.UNSURE
    return Routed(markdown, sources, calls, status, suggestions(calls[0], answered[0].facts))
