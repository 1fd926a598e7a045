"""Questions about the class schedule."""

import re
from datetime import time
from typing import Any

from campus.lookups import clashes, sections
from campus.lookups.schedule import DAYS, Schedule
from chat.tools import Call
from chat.tools.records import attempt

from .asks import Ask
from .course_names import courses_meant
from .parallel import each

PATTERNS = {
    "mw": "MW",
    "mwf": "MWF",
    "tr": "TR",
    "tth": "TR",
    "tuth": "TR",
    "weekend": "SU",
    "weekends": "SU",
}
TITLE_SCORE = 0.3
PARTS_OF_DAY: dict[str, dict[str, time]] = {
    "morning": {"before": time(12)},
    "afternoon": {"after": time(12), "before": time(17)},
    "evening": {"after": time(17)},
    "night": {"after": time(17)},
}


def answer(ask: Ask, detail: str, score: float) -> list[Call | None]:
    schedule = ask.facts[Schedule]
    if not schedule.codes or ask.named("unknown course"):
        return []
    if detail == "clash":
        return (
            [attempt(clashes.CLASHES, classes=_classes(ask), term=ask.term())]
            if ask.named("course")[1:]
            else []
        )
    filters = _filters(ask) | {"term": ask.term(), "instructor": next(iter(ask.named("person")), "")}
    others = [w.text for w in ask.unfamiliar("sections") if not _day(w.text) and not w.text[0].isdigit()]
    if not ask.named("course") and len(others) == 1 and others[0].upper() in schedule.subjects:
        return [attempt(sections.FIND, course=others[0], **filters)]
    if not ask.named("course") and not others:
        if ask.has("he", "she"):
            filters["instructor"] = next(iter(ask.recalled("people", "name") or _earlier_people(ask)), "")
        if filters["instructor"] and not ask.has("it"):
            return [attempt(sections.FIND, **filters)]
    title = " ".join(word.text for word in ask.unfamiliar("sections") if not _day(word.text))
    if not ask.named("course") and score >= TITLE_SCORE and schedule.titled(title):
        return [attempt(sections.FIND, course=title, **filters)]
    codes = courses_meant(ask, "sections", score)
    if not codes and not others and ask.has("sections", "classes") and ask.has("many") and filters["days"]:
        return [attempt(sections.FIND, **filters)]
    return each(lambda code: attempt(sections.FIND, course=code, **filters), codes[:3])


def _earlier_people(ask: Ask) -> list[str]:
    return [name for before in ask.earlier() for name in before.named("person")]


def _day(word: str) -> list[str]:
    named = [day for day in DAYS.values() if len(word) > 2 and f"{day}s".lower().startswith(word)]
    return named or [DAYS[letter] for letter in PATTERNS.get(word, "")]


def _filters(ask: Ask) -> dict[str, Any]:
    filters: dict[str, Any] = {
        "days": list(dict.fromkeys(day for word in ask.words for day in _day(word.text)))
    }
    for word in ask.words:
        filters |= PARTS_OF_DAY.get(word.text.removesuffix("s"), {})
    clock = r"\b(after|before) (1[0-2]|[1-9]|noon)(?::([0-5]\d))? ?(?:([ap])\.?m)?\b"
    for edge, hour, minute, half in re.findall(clock, ask.text.lower()):
        number = 0 if hour == "noon" else int(hour) % 12
        afternoon = half == "p" or (not half and number < 8)
        filters[edge] = time(number + 12 * afternoon, int(minute or 0))
    # "Is it full?" and "how many seats are open?" want every section's count, not a choice among them.
    if ask.has("open") and not ask.has("seats", "spots", "full", "closed", "many"):
        filters["open_only"] = True
    return filters | ({"mode": "online"} if ask.has("online") else {})


def _classes(ask: Ask) -> list[str]:
    classes = []
    for word in ask.words:
        if word.kind == "course":
            section = re.match(r"(?i)(?: *(?:section|sec|#) *|[-.])(\w{1,3})\b", ask.message[word.end :])
            classes.append(f"{word.text} section {section[1]}" if section else word.text)
    return classes
