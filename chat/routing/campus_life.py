"""Questions about events, places, aid and programmes. Every unfamiliar word must be in the record."""

from campus.lookups import aid, events, places, programs
from campus.lookups.aid import TYPES, Awards
from campus.lookups.events import Listings
from campus.lookups.matching import is_covered, stems, words
from campus.lookups.periods import find_period
from campus.lookups.places import Places
from campus.lookups.programs import award_in
from campus.models import Place
from chat.tools import Call
from chat.tools.records import attempt

from .asks import PRONOUNS, Ask
from .transcript import transcript_in

Calls = list[Call | None]
NEEDED_SCORE = 0.3


def _subject(ask: Ask, domain: str, *recalled: str) -> str:
    """The unfamiliar words, or for "where is it?", the record of the last answer."""
    if ask.named("course") or ask.named("unknown course"):
        return ""
    if topic := ask.topic(domain):
        return topic
    return ask.topic(domain, ask.context) or next(iter(ask.recalled(*recalled)), "")


def about_events(ask: Ask, detail: str, score: float) -> Calls:
    listings = ask.facts[Listings]
    if listings.is_empty or ask.named("course"):
        return []
    period = find_period(ask.text, ask.facts.now)
    when = period.said if period else ""
    topic = " ".join(word for word in ask.topic("events").split() if word not in words(when))
    if seasons := [term.split()[0].lower() for term in ask.named("term") if not term.isdigit()]:
        topic = " ".join([*seasons, topic])  # part of a name, as in "Spring Career Expo"
        if topic.split() == seasons or not listings.has_title(topic):
            return []
    general = ask.has("events", "event", "happening", "going", "activities", "things") or (
        when and (ask.has("do") or (ask.has("on", "anything") and not topic))
    )
    # Asked for by name, an event must have the words in its title, and not just somewhere in its text.
    if not general and not listings.has_title(topic):
        return []
    if not topic and (ask.has("it") or not (when or ask.has("events"))):
        return []
    return [attempt(events.FIND, when=when, topic=topic)]


def about_places(ask: Ask, detail: str, score: float) -> Calls:
    name = _subject(ask, "places", "places", "name")
    numbered = [
        b.text
        for a, b in zip(ask.words, ask.words[1:], strict=False)
        if a.text == "building" and b.text.isdigit()
    ]
    name = numbered[0] if numbered and not ask.topic("places").replace(numbered[0], "").strip() else name
    if detail == "hours" and (period := find_period(name, ask.facts.now)):
        name = name.replace(period.said, "")
    # A name may be made of familiar words, as "The Quad" is.
    spelt_out = (
        each for each in ask.facts[Places].names_in(ask.text) if set(words(name)) <= set(each.split())
    )
    name = max(spelt_out, key=len, default=name) if name else name
    matches, whole = ask.facts[Places].named(name)
    if not matches or not (whole or _begin_so(matches, name)):
        return about_events(ask, detail, score) if name and detail == "where" else []
    return [attempt(places.FIND, name=name, detail="hours" if detail == "hours" else "all")]


def _begin_so(matches: list[Place], name: str) -> bool:
    """ "Hartwell" is Hartwell Hall, but "the library" is not the Music Library."""
    said = words(name)
    return len(matches) <= len(said) and all(
        any(is_covered(word, words(place.name)[:1]) for word in said) for place in matches
    )


def about_aid(ask: Ask, detail: str, score: float) -> Calls:
    types = [word for word in ask.words if stems(word.text) & TYPES]
    if score < NEEDED_SCORE:
        return []
    if detail == "list":
        topic = ask.topic("aid") or ask.topic("aid", ask.context)
        several = topic and types and types[0].text.endswith("s")
        call = attempt(aid.FIND, query=f"{topic} {types[0].text}") if several else None
        return [call] if call and call.result.data["count"] > 1 else []
    name = hints = ""
    if types:
        name = ask.topic("aid", [word for word in ask.words if word.start < types[0].start])
        hints = ask.topic("aid", [word for word in ask.words if word.start > types[0].start])
    if (
        not name
        and not ask.unfamiliar("aid")
        and ask.has(*PRONOUNS)
        and len(last := ask.recalled("aid", "name")) == 1
    ):
        name = last[0]
    matches = ask.facts[Awards].named(name, hints)
    call = (
        attempt(aid.FIND, query=f"{matches[0].name} {hints}".strip(), detail=detail)
        if len(matches) == 1
        else None
    )
    return [call] if call and call.result.data["count"] <= 2 else []


def about_programs(ask: Ask, detail: str, score: float) -> Calls:
    said = " ".join(word.text for word in ask.words)
    everything = " ".join([said, *(word.text for word in ask.context)])
    field = _subject(ask, "program", "programs", "name")
    award = award_in(said) or award_in(everything)
    completed = transcript_in(ask).completed
    if score >= NEEDED_SCORE and completed and not field and ask.has("left", "remaining"):
        return [attempt(programs.REQUIREMENTS, detail="courses", completed=completed)]
    if score < NEEDED_SCORE or not field or not (award or ask.has("degree", "program", *PRONOUNS)):
        return []
    if not award and ask.has(*PRONOUNS):
        award = award_in(" ".join(ask.recalled("programs", "degree")))
    return [
        attempt(programs.REQUIREMENTS, program=f"{field} {award}".strip(), detail=detail, completed=completed)
    ]
