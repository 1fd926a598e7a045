from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import Any, NamedTuple

from django.utils import translation

from campus.models import Office, Profile
from campus.names import campus_names
from chat.book.entries import answerable
from chat.clients import Client
from chat.models import Answer, Mode, Status
from chat.question import Part, Question, Subject
from chat.safety.urgency import Urgency
from chat.tools import Call, Tool
from corpus.language import detection
from corpus.markup import tidy

from .events import Events

CLOSEST_PAGES = 3


class Exchange(NamedTuple):
    question: str
    answer: str
    status: str
    understood: dict[str, Any]
    sources: list[dict[str, Any]]


@dataclass(frozen=True)
class Reply:
    """What a step decides to say."""

    status: str
    text: str
    mode: str = Mode.FIXED
    sources: list[dict[str, Any]] = field(default_factory=list)
    links: list[str] = field(default_factory=list)
    cards: list[dict[str, Any]] = field(default_factory=list)
    suggestions: list[str] = field(default_factory=list)


@dataclass(eq=False)
class Turn:
    """One message on its way to an answer: the context that every step shares."""

    answer: Answer
    profile: Profile
    earlier: list[Exchange]
    urgency: Urgency = Urgency.CALM
    stored: bool = True
    paid: bool = True
    understood: Question = field(default_factory=Question)
    offices: dict[str, Office] = field(default_factory=dict)
    """By kind."""
    host_office: Office | None = None
    """The one on whose page the widget stands."""
    client: Client | None = None
    is_first: bool = False
    """Whether it opens a stored conversation."""
    rejected: set[Part] = field(default_factory=set)
    """The parts whose draft editors have switched off. A search would find the same passage."""
    events: Events = field(default_factory=Events)
    calls: list[Call] = field(default_factory=list)
    shown: Reply = field(default_factory=lambda: Reply(Status.STOPPED, ""))
    """The checked sentences so far, which are kept if the student stops the answer."""

    @property
    def question(self) -> str:
        return self.answer.question

    @cached_property
    def earlier_questions(self) -> list[str]:
        return [exchange.question for exchange in self.earlier if exchange.status != Status.OFF_TOPIC]

    @cached_property
    def previous(self) -> Question:
        """In an office's widget, a conversation opens as if the student had just named that office."""
        if self.earlier or not (office := self.host_office):
            return Question.from_json(self.earlier[-1].understood if self.earlier else {})
        name = (office.get_kind_display() or office.name).lower()
        named = Part(typed=name, said=name, text=name, offices=((office.kind, 1.0),) if office.kind else ())
        return Question().remembering(subject=Subject(last=named, phrases=(name,), was_asked=False))

    @cached_property
    def campus_names(self) -> list[str]:
        return campus_names(self.profile)

    @cached_property
    def today(self) -> date:
        return self.profile.now().date()

    @cached_property
    def answerable(self) -> frozenset[str]:
        return answerable(self.today)

    @property
    def language(self) -> str:
        return self.understood.language if self.understood.parts else detection.detect(self.question)

    def tell_position(self, position: int) -> None:
        with translation.override(self.language):
            activity = translation.gettext("Many people are asking. Your question is number {} in line.")
        self.events.emit("waiting", position=position, activity=activity.format(position))

    def announce(self, tool: Tool, arguments: dict[str, Any]) -> None:
        with translation.override(self.language):
            activity = translation.gettext(tool.activity)
        self.events.emit("progress", tool=tool.name, activity=activity, query=tidy(_query(arguments)))

    def record(self, call: Call) -> None:
        search, passages = call.result.search, call.result.passages
        best = max(search.hits, key=lambda hit: hit.score, default=None) if search else None
        pages = {passage.url: passage.title for passage in passages if passage.url}
        self.calls.append(call)
        self.add_step(
            call.tool,
            call.ms,
            query=_query(call.arguments),
            mode=search.mode if search else "",
            results=len(passages),
            top_score=round(float(best.score), 3) if best else None,
            confidence=str(best.confidence) if best else "",
            sources=[{"url": url, "title": title} for url, title in pages.items()],
        )

    def add_step(self, tool: str, ms: int, **details: Any) -> None:
        blank = {"query": "", "mode": "", "results": 0, "top_score": None, "confidence": "", "sources": []}
        step = {"kind": "tool", "tool": tool, **blank, **details, "ms": ms}
        self.answer.steps.append(step)
        self.events.emit("step", **step)

    def closest_pages(self) -> dict[str, str]:
        """Titles by address."""
        hits = [hit for call in self.calls if call.result.search for hit in call.result.search.hits]
        pages = {hit.url: hit.title for hit in hits}
        return dict(list(pages.items())[:CLOSEST_PAGES])


def _query(arguments: dict[str, Any]) -> str:
    if list(arguments) == ["query"]:
        return str(arguments["query"])
    return ", ".join(f"{name}: {value}" for name, value in arguments.items())
