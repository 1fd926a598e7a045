"""Questions about faculty and staff."""

from chat.campus_tools import people
from chat.campus_tools.directory import Directory, about
from chat.campus_tools.matching import initials, is_covered, stems
from chat.guards.words import word_set
from chat.tools import Call

from .asks import Ask

POSTS = {"dean": "dean", "director": "director", "directs": "director", "chair": "chair", "chairs": "chair"}
HEAD = word_set("head heads leads runs charge")
MOST_NAMESAKES = 3
NEEDED_SCORE = 0.3


def answer(ask: Ask, detail: str, score: float) -> list[Call | None]:
    if score < NEEDED_SCORE or ask.named("course"):
        return []
    names = ask.named("person")
    if not names and (post := _post(ask)):
        call = (
            people.FIND.attempt(
                post=post, department=ask.topic("people"), detail="all" if detail == "post" else detail
            )
            if ask.topic("people")
            else None
        )
        return [call] if call and call.result.data["count"] == 1 else []
    if detail == "post":
        return []
    names = names or ask.in_context("person")[:1] or _recalled(ask)
    return [_look_up(ask, name, detail) for name in names[:3]]


def _post(ask: Ask) -> str:
    named = next((POSTS[word.text] for word in ask.words if word.text in POSTS), "")
    return named or ("chair" if ask.has(*HEAD) and ask.has("department") else "")


def _recalled(ask: Ask) -> list[str]:
    if not ask.previous or ask.unfamiliar("people"):
        return []
    if not ask.has(
        "he", "she", "his", "her", "him", "they", "their", "them"
    ) and not ask.previous.outcome.intent.startswith("people"):
        return []
    names = (
        ask.recalled("people", "name")
        or ask.previous.named("person")
        or list(filter(None, ask.recalled("sections", "instructor")))
    )
    return names if len(set(names)) == 1 else []


def _look_up(ask: Ask, name: str, detail: str) -> Call | None:
    hints = f"{ask.topic('people')} {ask.topic('people', ask.context)}".strip()
    matches = ask.facts[Directory].named(name, hints)
    if not 0 < len(matches) <= MOST_NAMESAKES:
        return None
    known = about(matches[0]) | {initials(row.department) for row in matches[0].rows}
    unexplained = [stem for stem in stems(ask.topic("people")) if not is_covered(stem, known)]
    if len(unexplained) > ("office hours" in ask.masked):
        return None
    return people.FIND.attempt(name=name, department=hints, detail=detail)
