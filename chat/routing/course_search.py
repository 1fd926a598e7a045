"""Questions that look for courses: by topic, subject, level or units."""

from itertools import pairwise
from typing import Any

from campus.lookups import topics
from campus.lookups.catalog import Catalog
from chat.tools import Call
from chat.tools.records import attempt
from corpus.language.words import word_set

from .asks import Ask
from .course_names import BEGINNER, COURSE_WORDS, LEVELS, PROGRAM_WORDS, subject_and_topic

_SEEKING = COURSE_WORDS | word_set("take catalog learn taught recommend enroll offering")


def find(ask: Ask) -> Call | None:
    said = [word.text for word in ask.context + ask.words]
    if ask.named("course") or ask.named("unknown course") or not _SEEKING.intersection(said):
        return None
    if ask.has(*PROGRAM_WORDS) and "level" not in said:
        return None
    subject, topic = subject_and_topic(ask, "course", ask.words)
    # In "what class fits", the word is no topic.
    if not topic or any(a.text in COURSE_WORDS and b.text == topic for a, b in pairwise(ask.words)):
        other_subject, topic = subject_and_topic(ask, "course", ask.context)
        subject = subject or other_subject
    filters = _filters(said)
    words = [word for word in topic.split() if word != str(filters.get("units"))]
    catalog = ask.facts[Catalog]
    if not subject and (word := _department(ask, words, whole=bool(filters) or ask.has("many", "all"))):
        subject, words = catalog.subject_called(word), [other for other in words if other != word]
    if not words:
        # "Which CSE course should I take?" asks for advice, and a term for the schedule.
        listing = (
            subject and ask.has("courses", "classes", "electives") and not (ask.terms() or ask.has("should"))
        )
        return attempt(topics.FIND, subject=subject, **filters) if listing else None
    words = ["introductory", *words] if BEGINNER.intersection(said) else words
    return attempt(topics.FIND, topic=" ".join(words), subject=subject, **filters)


def _filters(said: list[str]) -> dict[str, Any]:
    filters: dict[str, Any] = {"level": next((level for word, level in LEVELS.items() if word in said), None)}
    for word, following in pairwise(said):
        if word.isdecimal() and len(word) < 3 and following.removesuffix("s") in ("unit", "credit"):
            filters["units"] = int(word)
    if "prerequisites" in said and {"no", "without", "dont", "zero"}.intersection(said):
        filters["no_prerequisites"] = True
    return {name: value for name, value in filters.items() if value}


def _department(ask: Ask, topic: list[str], whole: bool) -> str:
    """The word of the topic that names a subject, as in "psych classes on memory" and "2 units in music"."""
    catalog = ask.facts[Catalog]
    if catalog.holding(" ".join(topic)) and (topic[1:] or not whole):
        return ""  # "marine biology" is a title's words, wherever it is taught
    placed = {a.text for a, b in pairwise(ask.words) if b.text in COURSE_WORDS}
    placed |= {b.text for a, b in pairwise(ask.words) if a.text == "in"}
    return next((word for word in topic if word in placed and catalog.subject_called(word)), "")
