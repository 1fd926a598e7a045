"""A message as the separate things that it asks, each knowing what came before it."""

import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from campus.lookups.catalog import subject_of
from campus.lookups.indexes import Facts
from chat.tools import Call
from corpus.language.semesters import Term
from corpus.language.words import word_set

from .intents import examples
from .reading import Kind, Word, read, tidied

QUESTION_WORDS = word_set("what whats when whens where wheres which who whos how why")
OPENERS = QUESTION_WORDS | word_set(
    "is are am do does did can could will would should may any tell show list give find trace compare "
    "describe recommend suggest explain walk map name"
)
JOINERS = word_set("and also but so plus or then")
PRONOUNS = word_set("it its that this they them their those these he she his her him both")
FIELDS = word_set("prerequisites units credits email phone")  # "CS 1 prereqs" asks, with no question word
NAMING = ("code", "name", "degree", "instructor")
MASKS = {
    "course": "this course",
    "unknown course": "this course",
    "term": "that semester",
    "person": "the professor",
}


@dataclass(frozen=True)
class Outcome:
    intent: str = ""
    """Empty unless the records answered."""
    calls: list[Call] = field(default_factory=list)
    guess: str = ""
    """With no calls, the likeliest intent."""
    records: dict[str, list[dict[str, str]]] = field(default_factory=dict)
    """By kind, the names of the records that the calls gave. These outlast the message."""

    @classmethod
    def of(cls, intent: str, calls: list[Call]) -> "Outcome":
        records: dict[str, list[dict[str, str]]] = {}
        for kind, rows in (item for call in calls for item in call.result.data.items()):
            for row in rows if isinstance(rows, list) else ():
                if isinstance(row, dict) and (names := {key: row[key] for key in NAMING if row.get(key)}):
                    records.setdefault(kind, []).append(names)
        return cls(intent, calls, records=records)


@dataclass
class Ask:
    words: list[Word]
    context: list[Word]
    """The words of the message's statements, which ask nothing."""
    message: str
    previous: "Ask | None"
    facts: Facts
    answer: Callable[["Ask"], Outcome]

    def __post_init__(self) -> None:
        self._outcome: Outcome | None = None
        self._answering = threading.Lock()

    @property
    def outcome(self) -> Outcome:
        """Worked out once. A part of the message that refers back to this one waits here for it."""
        with self._answering:
            self._outcome = self._outcome or self.answer(self)
            return self._outcome

    def settle(self, outcome: Outcome) -> None:
        self._outcome = outcome

    @property
    def masked(self) -> str:
        return " ".join(MASKS.get(word.kind, word.text) for word in self.words if word.kind != "mark")

    @property
    def text(self) -> str:
        """As it was typed."""
        return self.message[self.words[0].start : self.words[-1].end]

    @property
    def is_first(self) -> bool:
        """Of the things that its message asks."""
        return self.previous is None or self.previous.context is not self.context

    def with_its_context(self) -> "Ask | None":
        """For a question that means little alone: "I need to email Dr. Doe. What's the address?" """
        if not any(word.kind in ("course", "person") for word in self.context):
            return None
        return replace(self, words=sorted(self.context + self.words, key=lambda word: word.start), context=[])

    def has(self, *texts: str) -> bool:
        return any(word.text in texts for word in self.words)

    def named(self, kind: Kind) -> list[str]:
        return list(dict.fromkeys(word.text for word in self.words if word.kind == kind))

    def in_context(self, kind: Kind) -> list[str]:
        return list(dict.fromkeys(word.text for word in self.context if word.kind == kind))

    def unfamiliar(self, domain: str, words: list[Word] | None = None) -> list[Word]:
        """The words that no example of the domain has: they name a record, or ask for something else."""
        vocabulary = examples().vocabulary[domain]
        return [
            word
            for word in (self.words if words is None else words)
            if word.text not in vocabulary and (word.kind == "word" or (word.kind, domain) in _AS_WORDS)
        ]

    def topic(self, domain: str, words: list[Word] | None = None) -> str:
        return " ".join(word.text for word in self.unfamiliar(domain, words))

    def with_topic_as(self, domain: str, stand_in: str) -> str:
        """`masked`, with the stretch from the first unfamiliar word to the last replaced."""
        places = list(map(self.words.index, self.unfamiliar(domain)))
        words = [*self.words[: places[0]], Word(stand_in, stand_in, 0), *self.words[places[-1] + 1 :]]
        return replace(self, words=words).masked

    def earlier(self) -> Iterator["Ask"]:
        """What this may refer to, the latest first. It ends where the subject changed."""
        ask = self.previous
        while ask:
            yield ask
            ask = ask.previous if ask.has(*PRONOUNS) or ask.outcome.intent else None

    def recalled(self, tool_data: str, key: str) -> list[str]:
        """A field of the records that the last answer gave."""
        for ask in self.earlier():
            if values := [row[key] for row in ask.outcome.records.get(tool_data, []) if key in row]:
                return values
        return []

    def terms(self) -> list[str]:
        """A season and a year said apart, as in "spring break in 2027", are one term."""
        terms = [Term.named(term) for term in self.named("term")]
        year = next((term.year for term in terms if term.year and not term.season), 0)
        whole = [replace(term, year=term.year or year) for term in terms if term.season]
        return list(dict.fromkeys(map(str, whole or terms)))

    def term(self) -> str:
        """The term named here, or else earlier in the message or in the last one."""
        nearby = [self, self.previous] if self.previous else [self]
        return next((term for ask in nearby for term in ask.terms() + ask.in_context("term")), "")


_AS_WORDS = {("person", domain) for domain in ("course", "places", "aid", "events", "program", "dates")}


def asks_in(message: str, previous: Ask | None, facts: Facts, answer: Callable[[Ask], Outcome]) -> list[Ask]:
    message = tidied(message)
    words = read(message, facts, _last_subject(previous))
    clauses = list(_clauses(words))
    asking = [clause for clause in clauses if _asks_something(clause)] or ([words] if words else [])
    context = [word for word in words if not any(word in clause for clause in asking)]
    asks = []
    for clause in asking:
        asks.append(previous := Ask(clause, context, message, previous, facts, answer))
    return asks


def _last_subject(ask: Ask | None) -> str:
    while ask:
        if codes := ask.named("course") + ask.in_context("course"):
            return subject_of(codes[0])
        ask = ask.previous if ask.has(*PRONOUNS) else None
    return ""


def _clauses(words: list[Word]) -> Iterator[list[Word]]:
    """Split after a sentence, and where a comma or a joining word leads into a new question."""
    clause: list[Word] = []
    for word, following in zip(words, [*words[1:], None], strict=False):
        leads_on = (word.raw == "," or word.text in JOINERS) and following and following.text in OPENERS
        if leads_on and clause and clause[-1].text not in QUESTION_WORDS:  # not "when and where"
            yield clause
            clause = []
            continue
        clause.append(word)
        if word.kind == "mark" and word.raw != ",":
            yield clause
            clause = []
    if clause:
        yield clause


def _asks_something(clause: list[Word]) -> bool:
    said = [word.text for word in clause if word.kind != "mark" and word.text not in JOINERS]
    if not said or (set(said) <= examples().common and said[0] not in QUESTION_WORDS):
        return False  # "can you help?"
    if FIELDS.intersection(said) and any(word.kind in ("course", "person") for word in clause):
        return not {"i", "im", "ive", "my"}.intersection(said) or _is_a_question(clause, said)
    return _is_a_question(clause, said)


def _is_a_question(clause: list[Word], said: list[str]) -> bool:
    return clause[-1].raw == "?" or said[0] in OPENERS or bool(QUESTION_WORDS & set(said[:4]))
