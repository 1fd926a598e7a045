"""A message as it was understood. It is stored with the answer, and the next turn starts from it."""

from contextlib import suppress
from enum import StrEnum
from typing import Any, Self

from pydantic import BaseModel, ValidationError

from corpus.language.detection import Language
from corpus.language.facts import Fact

LIKELY_OFFICE = 0.35


class Kind(StrEnum):
    GREETING = "greeting"
    THANKS = "thanks"
    GOODBYE = "goodbye"
    ABOUT = "about"
    INTRODUCTION = "introduction"
    """The student only says who they are."""
    AMBIGUOUS = "ambiguous"
    OFF_TOPIC = "off_topic"
    """It looks so. The site has the last word."""
    QUESTION = "question"


class Frozen(BaseModel, frozen=True):
    def changed(self, **fields: Any) -> Self:
        return self.model_copy(update=fields)


class Standard(Frozen, frozen=True):
    """The nearest question of the answer book."""

    key: str
    wording: str
    score: float
    likeness: float
    same: bool
    """Whether it is what was asked, or only comes close."""


class Part(Frozen, frozen=True):
    """One of the things that a message asks."""

    typed: str
    said: str
    """Its own words alone, in English, with the editors' synonyms put in."""
    text: str
    """`said`, with what it needs of the conversation to stand alone."""
    standard: Standard | None = None
    offices: tuple[tuple[str, float], ...] = ()
    """The kinds of office that may own the subject, each with its chance, the likeliest first."""
    audiences: frozenset[str] = frozenset()
    asks: Fact = Fact(0)
    term: str = ""
    """As much as was named: `Fall 2026`, `Spring`, `2027`, `next semester`. `Term.named` reads it."""

    @property
    def office(self) -> str:
        """The kind that owns the subject, if that is fairly clear."""
        return next((kind for kind, chance in self.offices if chance >= LIKELY_OFFICE), "")

    @property
    def follows(self) -> bool:
        return self.text != self.said


class Subject(Frozen, frozen=True):
    """What is being talked about. A new subject replaces it."""

    last: Part
    phrases: tuple[str, ...]
    was_asked: bool
    """Whether the last part asked something, or only told."""


class Memory(Frozen, frozen=True):
    """What the conversation has established."""

    subject: Subject | None = None
    circumstances: tuple[str, ...] = ()
    """What the student told rather than asked, oldest first."""
    audiences: frozenset[str] = frozenset()
    """What the student said that they are."""
    looked_up: tuple[dict[str, Any], ...] = ()
    """The router's notes on the records that it gave."""


class Question(Frozen, frozen=True):
    kind: Kind = Kind.QUESTION
    language: Language = "en"
    parts: tuple[Part, ...] = ()
    missing: str = ""
    """Of an ambiguous question, what it asks about without naming a subject: `deadline`, `cost` and so on."""
    choices: tuple[str, ...] = ()
    """Of an ambiguous question, what it may mean."""
    other_schools: frozenset[str] = frozenset()
    memory: Memory = Memory()
    """With this message taken in."""

    @property
    def text(self) -> str:
        return " ".join(part.text for part in self.parts)

    def remembering(self, **fields: Any) -> Self:
        return self.changed(memory=self.memory.changed(**fields))

    def as_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)

    @classmethod
    def from_json(cls, stored: object) -> Self:
        """One stored in another shape is an empty one, which costs only the thread."""
        with suppress(ValidationError):
            return cls.model_validate(stored)
        return cls()
