"""Which intent a question has: the likeliest one that the records can answer."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from campus.lookups.events import Listings
from campus.lookups.places import Places
from campus.lookups.schedule import Schedule
from chat.tools import BadArgumentsError, Call

from . import campus_life, courses, dates, people, sections
from .asks import MASKS, OPENERS, Ask, Outcome
from .course_names import COURSE_WORDS, titled
from .intents import OTHER, classifier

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
LOWEST_SCORE = 0.15
USUAL_OTHER = 0.2  # what most questions score as none of the intents
RUNNER_UP = 0.5  # of the best score


def outcome_of(ask: Ask) -> Outcome:
    if repeated := _repeated(ask):
        return repeated.outcome
    if ask.named("course") and ask.masked == MASKS["course"]:
        return _attempt(ask, "course.about", 1)
    if ask.previous and _is_only_another_name(ask):
        last = ask.previous.outcome.intent
        if last.startswith(BY_NAME) and (outcome := _attempt(ask, last, 1)).calls:
            return outcome
    outcome = _likeliest(ask, ask.masked)
    for text, domain in () if outcome.calls else _with_names_masked(ask):
        if (second := _likeliest(ask, text, domain)).calls:
            return second
    return outcome


def _is_only_another_name(ask: Ask) -> bool:
    opening = ask.masked.removeprefix("and ")
    return opening.startswith(("what about ", "how about ")) or (
        opening != ask.masked and not ask.has(*OPENERS)
    )


def _with_names_masked(ask: Ask) -> Iterator[tuple[str, str]]:
    """A record's name can drown the rest of a question, so it is put as the examples put it."""
    if ask.named("course") or ask.named("unknown course"):
        return
    if ask.has("prerequisites", "prerequisite", "units", "credits", *COURSE_WORDS) and titled(ask, "course"):
        yield ask.with_topic_as("course", MASKS["course"]), "course"
    if " " in ask.topic("sections") and ask.facts[Schedule].titled(ask.topic("sections")):
        yield ask.with_topic_as("sections", MASKS["course"]), "sections"
    if ask.facts[Places].named(ask.topic("places"))[0]:
        yield ask.with_topic_as("places", "smith hall"), "places"
    if " " in ask.topic("events") and ask.facts[Listings].has_title(ask.topic("events")):
        yield ask.with_topic_as("events", "career fair"), "events"


def _likeliest(ask: Ask, text: str, domain: str = "") -> Outcome:
    scores = classifier().scores(text)
    floor = max(LOWEST_SCORE, RUNNER_UP * max(scores.values()))
    doubt = max(0, scores[OTHER] - USUAL_OTHER)
    for intent, score in scores.items():
        # A place's name is all there is to such a question, so finding one settles what was meant.
        likely = score >= floor and (score > scores[OTHER] or intent == "places.where")
        if likely and intent.startswith(domain) and (outcome := _attempt(ask, intent, score - doubt)).calls:
            return outcome
    return Outcome(guess=next(iter(scores)))


def _attempt(ask: Ask, intent: str, score: float) -> Outcome:
    domain, _, detail = intent.partition(".")
    try:
        calls = HANDLERS[domain](ask, detail, score)
    except BadArgumentsError:  # such as a name too long to be one
        return Outcome()
    return Outcome.of(intent, [call for call in calls if call]) if calls and all(calls) else Outcome()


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
