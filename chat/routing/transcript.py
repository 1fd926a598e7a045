"""Which of the courses that a student mentions they have passed, and which they want to take."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from campus.lookups.catalog import Catalog
from corpus.language.words import word_set

from .asks import Ask
from .reading import Word

CUES = {
    "completed": word_set(
        "took taken completed finished passed done did had after with got aced having cleared"
    ),
    "lacking": word_set("without skip skipping failed flunked dropped not havent never didnt no dont except"),
    "enrolled": word_set("taking currently alongside concurrently"),
    "wanted": word_set(
        "take enroll enrol register sign into for join eligible qualify ready jump move start do "
        "enter from before"
    ),
}
_ASKING = word_set("can could may is does am will would should what whats")
_GRADE = r"\b[aA]n? ([A-DFa-df][+-]?) in $"


@dataclass
class Transcript:
    wanted: list[str] = field(default_factory=list)
    completed: list[str] = field(default_factory=list)
    enrolled: list[str] = field(default_factory=list)
    lacking: list[str] = field(default_factory=list)
    grades: dict[str, str] = field(default_factory=dict)
    told: bool = False
    """Whether the student said in so many words that they have passed a course."""


def transcript_in(ask: Ask) -> Transcript:
    """From the whole conversation; only `wanted` is of this question alone."""
    roles: dict[str, str] = {}
    grades = {}
    for each in [*reversed(list(ask.earlier())), ask]:
        for word, role in _roles(sorted(each.context + each.words, key=lambda word: word.start)):
            if each is ask or role not in ("wanted", ""):
                roles[word.text] = role
            if grade := re.search(_GRADE, each.message[: word.start]):
                grades[word.text] = grade[1].upper()
    told = "completed" in roles.values()
    if unclear := [code for code, role in roles.items() if not role]:
        wanted = None if "wanted" in roles.values() else _most_advanced(unclear, list(roles), ask)
        roles |= {code: "wanted" if code == wanted else "completed" for code in unclear}
    transcript = Transcript(grades=grades, told=told)
    for code, role in roles.items():
        getattr(transcript, role).append(code)
    return transcript


def _roles(words: list[Word]) -> Iterator[tuple[Word, str]]:
    """A course takes its role from the last cue before it in its sentence."""
    role, negated, last = "", False, ""
    for word in words:
        if word.kind in ("course", "unknown course"):
            negated = False
            yield word, role
        elif word.kind == "mark" and word.raw != ",":
            role, negated = "", False
        elif cue := next((name for name, cues in CUES.items() if word.text in cues), ""):
            if word.text == "for" and last in ("credit", "credits"):
                cue = "completed"
            if word.text == "taking" and last in ("from", "before", "for", "on", "about"):
                cue = "wanted"
            negated = cue == "lacking" or (negated and (cue != "wanted" or last in CUES["lacking"]))
            role = "lacking" if negated else cue
        elif word.text == "in" and last in ("im", "am", "enrolled"):
            role = "enrolled"
        elif word.text in ("have", "ive", "has") and not negated:
            role = "completed"
        elif word.text in _ASKING:
            role, negated = "", False
        last = word.text


def _most_advanced(unclear: list[str], mentioned: list[str], ask: Ask) -> str | None:
    """Of courses with no cue, the one asked about: it requires the others, or else comes last."""
    asked = [code for code in unclear if code in ask.named("course")]
    courses = ask.facts[Catalog].find(*unclear)
    requiring = [course.code for course in courses if set(course.requires) & set(mentioned)]
    return next(reversed([code for code in requiring if code in asked] or asked or requiring), None)
