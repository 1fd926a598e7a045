"""Questions about the academic calendar."""

from itertools import pairwise

from campus.models import Profile
from chat.campus_tools import dates
from chat.campus_tools.calendar import FRAME, Calendar, concepts, is_exact
from chat.campus_tools.terms import Term
from chat.tools import Call

from .asks import Ask
from .campus_life import about_events
from .reading import Word

EDGES = {"BEGIN", "END"}
_BETWEEN = ("and", "to", "until", "till", "after", "before")


def answer(ask: Ask, detail: str, score: float) -> list[Call | None]:
    if ask.named("course") or ask.named("unknown course"):
        return []
    if not ask.facts[Calendar].entries:
        return about_events(ask, detail, score)
    if detail in ("between", "until") and (span := _between(ask)):
        return [span]
    event = _event(ask, ask.words)
    asked = concepts(event)
    if asked <= FRAME:
        if not asked & EDGES and detail in ("start", "end") and "DUE" not in asked:
            event += f" {detail}"
        if not _is_about_the_term(ask, concepts(event), detail):
            return []
    elif _may_be_about_something_else(ask, event):
        return []
    calls = [dates.FIND.attempt(event=event, term=term) for term in ask.named("term")[:3] or [ask.term()]]
    if all(calls):
        return calls
    if asked - FRAME == {"BREAK"}:
        return [_break(ask)]
    return about_events(ask, detail, score)


def _event(ask: Ask, words: list[Word]) -> str:
    """The words that could be in a calendar entry's name."""
    unfamiliar = ask.unfamiliar("dates", words)
    kept = [
        w for w in words if w.kind != "term" and (w in unfamiliar or w.text == "up" or _is_concept(w.text))
    ]
    text = " ".join(word.text for word in kept)
    return (
        text.replace("last", "")
        if ask.has("long", "many") and words[-1].text in ("last", "") and "day" not in [w.text for w in words]
        else text
    )


def _is_concept(word: str) -> bool:
    return any(concept.isupper() for concept in concepts(word))


def _is_about_the_term(ask: Ask, asked: frozenset[str], detail: str) -> bool:
    """ "When does it start?" and "when is the deadline?" are about whatever came before."""
    if not asked & EDGES or "DUE" in asked:
        return False
    if ask.has("it", "they") or not (asked & {"CLASS", "TERM"} or ask.named("term")):
        follows_dates = ask.previous is not None and ask.previous.outcome.intent.startswith("dates")
        return follows_dates or (detail in ("start", "end") and ask.has("we", "back"))
    return not ask.has("course", "session") or not ask.unfamiliar("dates", ask.context)


def _may_be_about_something_else(ask: Ask, event: str) -> bool:
    """After talk of housing, "when are fees due?" is not about tuition. A named holiday is unmistakable."""
    today = Profile.current().now().date()
    entries = ask.facts[Calendar].matching(event, Term.named(ask.term()), today)
    asked = concepts(event)
    if not asked & {"PAY", "APPLY", "REGISTER"} and any(is_exact(entry, asked) for entry in entries):
        return False
    if asked - FRAME == {"APPLY"}:
        return True
    foreign = [
        word for word in ask.unfamiliar("dates", ask.context) if not concepts(word.text) <= asked | FRAME
    ]
    changed = ask.previous is not None and not ask.named("term") and not ask.previous.outcome.calls
    return bool(entries) and (changed or len(foreign) > 1)


def _between(ask: Ask) -> Call | None:
    words = ask.words
    since = ask.context and ask.context[0].text in ("after", "from", "once", "when")
    if since and (call := _span(ask, [ask.context, words])):
        return call
    opening = next((n for n, word in enumerate(words) if word.text in ("between", "from")), -1)
    words = words[opening + 1 :]
    for n, word in enumerate(words):
        if word.text in _BETWEEN and n:
            sides = [words[:n], words[n + 1 :]]
            if call := _span(ask, sides):
                return call
    if (terms := ask.named("term")) and concepts(_event(ask, ask.words)) <= FRAME:
        if len(terms) == 1 and opening < 0 and ask.has("long", "weeks", "length"):
            return dates.BETWEEN.attempt(start=f"{terms[0]} begins", end=f"{terms[0]} ends")
        if len(terms) == 2:
            return dates.BETWEEN.attempt(start=f"{terms[0]} ends", end=f"{terms[1]} begins")
    return None


def _span(ask: Ask, sides: list[list[Word]]) -> Call | None:
    names = []
    for side, edge in zip(sides, ("ends", "begins"), strict=True):
        term = next((word.text for word in side if word.kind == "term"), "")
        event = _event(ask, side)
        if any(word.text in ("today", "now") for word in side):
            names.append("today")
        elif concepts(event) - FRAME or concepts(event) & EDGES:
            names.append(f"{term or ask.term()} {event}")
        elif term:
            names.append(f"{term} {edge}")
        else:
            return None
    return dates.BETWEEN.attempt(start=names[0], end=names[1])


def _break(ask: Ask) -> Call | None:
    """Where the calendar lists no such break, it is the gap before the term of that season."""
    calendar, today = ask.facts[Calendar], Profile.current().now().date()
    named = [Term.named(term) for term in ask.named("term")]
    if (
        not named
        or not named[0].season
        or any("BREAK" in entry.name for entry in calendar.entries if entry.is_in(Term(named[0].season)))
    ):
        return None
    year = next((term.year for term in named if term.year), 0)
    gaps = [
        (a, b)
        for a, b in pairwise(calendar.terms)
        if b.season == named[0].season and year in (0, a.year, b.year)
    ]
    # In a year of two semesters, the gap before the spring is not the spring break.
    gaps = [(a, b) for a, b in gaps if (a.season, b.season) in (("Fall", "Winter"), ("Winter", "Spring"))]
    if not gaps:
        return None
    before, after = next((gap for gap in gaps if not gap[1].is_over(today)), gaps[-1])
    return dates.BETWEEN.attempt(start=f"{before} ends", end=f"{after} begins")
