"""Questions about faculty and staff."""

from campus.lookups import people
from campus.lookups.directory import Directory, about
from campus.lookups.matching import initials, is_covered, stems
from chat.tools import Call
from chat.tools.records import attempt
from corpus.language.words import word_set

from .asks import Ask
from .parallel import each

POSTS = {"dean": "dean", "director": "director", "directs": "director", "chair": "chair", "chairs": "chair"}
HEAD = word_set("head heads leads runs charge")
SOMEONE = word_set("he she his her him they their them")
NEEDED_SCORE = 0.3


def answer(ask: Ask, detail: str, score: float) -> list[Call | None]:
    if score < NEEDED_SCORE or ask.named("course"):
        return []
    names = ask.named("person")
    if not names and (post := _post(ask)):
        return [_holder(post, ask.topic("people"), "all" if detail == "post" else detail)]
    if detail == "post":
        return []
    names = names or sorted(ask.in_context("person"), key=len)[-1:] or _recalled(ask)
    return each(lambda name: _look_up(ask, name, detail), names[:3])


def _post(ask: Ask) -> str:
    named = next((POSTS[word.text] for word in ask.words if word.text in POSTS), "")
    return named or ("chair" if ask.has(*HEAD) and ask.has("department") else "")


def _holder(post: str, department: str, detail: str) -> Call | None:
    """Where pages name two, one is out of date, and search shows better which."""
    call = attempt(people.FIND, post=post, department=department, detail=detail) if department else None
    holders = {person["name"].split()[-1] for person in call.result.data["people"]} if call else ()
    return call if len(holders) == 1 else None


def _recalled(ask: Ask) -> list[str]:
    if not ask.previous or ask.unfamiliar("people"):
        return []
    before = ask.previous.outcome
    if not ask.has(*SOMEONE) and not (before.intent or before.guess).startswith("people"):
        return []
    names = ask.previous.named("person") or ask.recalled("sections", "instructor")
    names = list(dict.fromkeys(ask.recalled("people", "name") or names))
    return names if len(names) == 1 else []


def _look_up(ask: Ask, name: str, detail: str) -> Call | None:
    hints = f"{ask.topic('people')} {ask.topic('people', ask.context)}".strip()[:200]
    matches = ask.facts[Directory].named(name, hints)
    if not matches:
        return None
    known = about(matches[0]) | {initials(row.department) for row in matches[0].rows}
    unexplained = [stem for stem in stems(ask.topic("people")) if not is_covered(stem, known)]
    if len(unexplained) > (1 if "office hours" in ask.masked else 0):
        return None
    return attempt(people.FIND, name=name, department=hints, detail=detail)
