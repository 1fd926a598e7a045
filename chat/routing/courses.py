"""Questions about courses in the catalog."""

from campus.lookups import courses, prerequisites
from chat.tools import Call
from chat.tools.records import attempt
from corpus.language.words import word_set

from . import eligibility
from .asks import PRONOUNS, Ask
from .course_names import COURSE_WORDS, courses_meant, recalled_courses, titled
from .course_search import find
from .parallel import each
from .transcript import transcript_in

_BEFORE_THE_GOAL = word_set("for before into of")


def answer(ask: Ask, detail: str, score: float) -> list[Call | None]:
    if detail == "find":
        return [find(ask)]
    if detail == "eligibility":
        return eligibility.answer(ask, score)
    codes = courses_meant(ask, "course", score)
    # A catalog may require a course that it no longer lists.
    if detail == "unlocks" or (detail == "prerequisites" and _goal_and_step(ask)):
        codes = codes or ask.named("unknown course")
    if not codes and detail == "about" and not ask.unfamiliar("course") and ask.has(*COURSE_WORDS):
        return [find(ask)]
    if not codes or (
        detail == "about" and not (ask.named("course") or ask.has(*COURSE_WORDS, *PRONOUNS, "code"))
    ):
        return []
    return _about(ask, codes, detail, score)


def _about(ask: Ask, codes: list[str], detail: str, score: float) -> list[Call | None]:
    if detail == "compare" and len(codes) == 1:
        codes = [*recalled_courses(ask)[:1], *codes]
    if detail == "chain":
        return [attempt(prerequisites.TRACE, course=codes[0])]
    if detail == "unlocks" and (passed := transcript_in(ask)).told and codes[0] in passed.completed:
        return [attempt(prerequisites.UNLOCKS, course=passed.completed[-1], completed=passed.completed[:-1])]
    if detail == "unlocks":
        return each(lambda code: attempt(prerequisites.UNLOCKS, course=code), codes[:3])
    personal = any(word.text in ("i", "ive", "my", "me") for word in ask.context + ask.words)
    if (
        detail == "prerequisites"
        and personal
        and transcript_in(ask).told
        and (calls := eligibility.answer(ask, score))
    ):
        return calls
    if detail == "prerequisites" and (pair := _goal_and_step(ask)):
        return [attempt(courses.LOOK_UP, course=pair[0], detail=detail, needs=pair[1])]
    wanted = detail if detail in ("units", "prerequisites") else "all"
    if codes[1:] and not ask.named("course") and titled(ask, "course") == codes:  # namesakes
        return each(lambda code: attempt(courses.LOOK_UP, course=code, detail=wanted), codes)
    if len(set(codes)) > 1:
        return [attempt(courses.COMPARE, courses=codes[:6], detail=wanted)]
    calls = [attempt(courses.LOOK_UP, course=codes[0], detail=wanted)]
    if wanted == "prerequisites" and ask.has("units", "credits"):
        calls.insert(0, attempt(courses.LOOK_UP, course=codes[0], detail="units"))
    return calls


def _goal_and_step(ask: Ask) -> tuple[str, str] | None:
    """Of "does B require A?" and "do I need A before B?", B and A."""
    codes = [word.text for word in ask.words if word.kind.endswith("course")]
    if len(codes) != 2 or ask.has("what", "whats", "which", "how", "compare", "and", "or", "same"):
        return None
    first, second = (next(n for n, word in enumerate(ask.words) if word.text == code) for code in codes)
    between = [word.text for word in ask.words[first:second]]
    leads_on = _BEFORE_THE_GOAL.intersection(between) or (ask.has("i", "you", "u", "we") and "to" in between)
    return (
        (codes[1], codes[0])
        if leads_on and not ask.masked.startswith(("for", "to", "before"))
        else (codes[0], codes[1])
    )
