"""Questions about the academic calendar."""

from itertools import pairwise

from campus.lookups import closures, dates
from campus.lookups.calendar import FRAME, Calendar, concepts, is_exact
from campus.lookups.periods import find_period
from chat.tools import Call
from chat.tools.records import attempt
from corpus.language.semesters import Term
from corpus.language.words import word_set

from .asks import QUESTION_WORDS, Ask
from .campus_life import about_events
from .parallel import each
from .reading import Word

EDGES = {"BEGIN", "END"}
NEEDED_SCORE = 0.25
_NOT_FOR_A_DAY = ("what time", "how do", "how can", "how to", "where do", "where can")
_BETWEEN = word_set("and to until till after before")
# Every office has its own of these, so they are the calendar's only if nothing else is being talked about.
_ANY_OFFICES = {"PAY", "APPLY", "REGISTER"}


def answer(ask: Ask, detail: str, score: float) -> list[Call | None]:
    if score < NEEDED_SCORE or ask.named("course") or ask.named("unknown course"):
        return []
    asks_for_a_day = not any(phrase in ask.masked for phrase in _NOT_FOR_A_DAY)
    calls = _from_calendar(ask, detail) if asks_for_a_day and ask.facts[Calendar].entries else []
    return calls if calls and all(calls) else about_events(ask, detail, score)


def _from_calendar(ask: Ask, detail: str) -> list[Call | None]:
    if detail in ("between", "until") and (span := _between(ask)):
        return [span]
    period = find_period(ask.text, ask.facts.now)
    rest = [word for word in ask.unfamiliar("dates") if not period or word.text not in period.said]
    if asked_of := _open_or_in_session(ask, detail):
        return _whether_open(ask, asked_of, period.said if period else "", rest)
    if period and detail == "day":
        return [] if rest else [attempt(dates.FIND, event=period.said)]
    event = _event(ask, ask.words)
    asked = concepts(event)
    if asked - FRAME == {"BREAK"} and (gap := _unlisted_break(ask)):
        return [gap]
    if ask.has("after", "between") and detail not in ("start", "end"):
        return []
    if asked <= FRAME:
        event += f" {detail}" if not asked & EDGES and detail in ("start", "end") else ""
        if not _is_about_the_term(ask, concepts(event)):
            return []
    elif _may_be_about_something_else(ask, event):
        return []
    return each(lambda term: attempt(dates.FIND, event=event, term=term), ask.terms()[:3] or [ask.term()])


def _open_or_in_session(ask: Ask, detail: str) -> str:
    """What a yes-or-no question about a day is about. A holiday's name makes it resemble "when is…"."""
    if ask.has(*QUESTION_WORDS):
        return ""
    if detail == "open" or (ask.has("campus", "university", "school") and ask.has("open", "closed")):
        return "campus"
    asked = concepts(ask.masked)
    return (
        "classes" if detail == "classes" or (asked & FRAME == {"CLASS"} and ask.has("there", "have")) else ""
    )


def _whether_open(ask: Ask, about: str, period: str, rest: list[Word]) -> list[Call | None]:
    """Any other word must name the day, as "Labor Day" does: the library's hours are not the campus's."""
    if ask.has("it", "they") or (period and rest):
        return []
    when = period or " ".join(
        [*ask.terms(), _event(ask, [w for w in ask.words if w in rest or w.text == "break"])]
    )
    if not period and ask.terms() and not concepts(when):
        return []
    call = attempt(closures.FIND, when=when.strip(), about=about)
    return [call]


def _event(ask: Ask, words: list[Word]) -> str:
    """The words that could be in a calendar entry's name."""
    unfamiliar, lasting = ask.unfamiliar("dates", words), ask.has("long", "many") and not ask.has("day")
    return " ".join(
        word.text
        for word in words
        if word.kind != "term" and not (lasting and word.text == "last")
        if word in unfamiliar
        or (word.text == "up" and ask.has("sign", "signing"))
        or any(map(str.isupper, concepts(word.text)))
    )


def _is_about_the_term(ask: Ask, asked: frozenset[str]) -> bool:
    """Not so "when does it start?" and "when is the deadline?", which are about whatever came before."""
    if not asked & EDGES or "DUE" in asked:
        return False
    if ask.has("it", "they") or not (asked & {"CLASS", "TERM"} or ask.terms()):
        return ask.has("we") or (ask.previous is not None and ask.previous.outcome.intent.startswith("dates"))
    return not ask.has("course", "session") or not ask.unfamiliar("dates", ask.context)


def _may_be_about_something_else(ask: Ask, event: str) -> bool:
    """After talk of housing, "when are fees due?" is not about tuition. A named holiday is unmistakable."""
    today, asked = ask.facts.today, concepts(event)
    entries = ask.facts[Calendar].matching(event, Term.named(ask.term()), today)
    if not entries or asked - FRAME == {"APPLY"}:
        return True
    if not asked & _ANY_OFFICES and any(is_exact(entry, asked) for entry in entries):
        return False
    foreign = concepts(ask.topic("dates", ask.context)) - asked - FRAME
    return len(foreign) > 1 or bool(ask.previous and not ask.terms() and not ask.previous.outcome.intent)


def _between(ask: Ask) -> Call | None:
    if ask.context and ask.context[0].text in ("after", "from", "once"):
        return _span(ask, ask.context, ask.words)
    opening = next((n for n, word in enumerate(ask.words) if word.text in ("between", "from")), -1)
    words, terms = ask.words[opening + 1 :], ask.terms()
    for n, word in enumerate(words):
        if word.text in _BETWEEN and (call := _span(ask, words[:n], words[n + 1 :])):
            return call
    if not concepts(_event(ask, ask.words)) <= FRAME:
        return None
    if len(terms) == 1 and opening < 0 and ask.has("long", "weeks", "length") and not ask.has(*_BETWEEN):
        what = "classes" if "CLASS" in concepts(ask.masked) else "term"
        return attempt(dates.BETWEEN, start=f"{terms[0]} begins", end=f"{terms[0]} {what} ends")
    # "How long after fall ends does winter start?" has no word between its two halves.
    cut = next((n + 1 for n, word in enumerate(words) if word.text in ("does", "do", "will")), 0)
    return _span(ask, words[:cut], words[cut:]) if len(terms) == 2 else None


def _span(ask: Ask, first: list[Word], second: list[Word]) -> Call | None:
    names = []
    for side, edge in ((first, "ends"), (second, "begins")):
        term = next((word.text for word in side if word.kind == "term"), "")
        event = _event(ask, side)
        if any(word.text in ("today", "now") for word in side):
            names.append("today")
        elif concepts(event) - FRAME - {"BREAK"} or concepts(event) & EDGES:
            names.append(f"{term or ask.term()} {event}")
        elif term:
            names.append(f"{term} {event if side is second and 'BREAK' in concepts(event) else edge}")
        else:
            return None
    return attempt(dates.BETWEEN, start=names[0], end=names[1])


def _unlisted_break(ask: Ask) -> Call | None:
    """On the quarter system, the winter and spring breaks are the gaps before those terms."""
    calendar, today = ask.facts[Calendar], ask.facts.today
    named = [Term.named(term) for term in ask.terms()]
    if not named or any("BREAK" in entry.name for entry in calendar.entries):
        return None
    gaps = [
        (before, after)
        for before, after in pairwise(calendar.terms)
        if (before.season, after.season) in (("Fall", "Winter"), ("Winter", "Spring"))
        if all(term.admits(before) or term.admits(after) for term in named[1:])
        if named[1:] or (named[0].season == after.season and named[0].year in (0, before.year, after.year))
        if not named[1:] or named[-1].admits(after)
    ]
    if not gaps:
        return None
    before, after = next((gap for gap in gaps if not gap[1].is_over(today)), gaps[-1])
    return attempt(dates.BETWEEN, start=f"{before} term ends", end=f"{after} begins")
