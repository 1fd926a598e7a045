"""What is said to a model and by it, in no provider's terms."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

# Many tokenisers give every digit and sign a token of its own, so a fee table is far dearer than prose.
_TOKEN = re.compile(r"[A-Z]?[a-z]{1,7}|[A-Z]{1,3}|[^ ]")
FRAME_TOKENS = 25


def tokens_in(text: str) -> int:
    """An estimate, on the high side, with what a chat template or our own tags put around the text."""
    return len(_TOKEN.findall(text)) + FRAME_TOKENS


@dataclass
class Usage:
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float = 0.0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            self.input_tokens + other.input_tokens,
            self.output_tokens + other.output_tokens,
            self.cost + other.cost,
        )


@dataclass(frozen=True)
class Excerpt:
    """A passage as the model sees it."""

    number: int
    """From 1, in the order that the model is given them."""
    title: str
    about: str
    lines: list[str]

    @property
    def tokens(self) -> int:
        return tokens_in("".join([self.title, self.about, *self.lines]))


@dataclass(frozen=True)
class Prompt:
    system: str
    messages: Sequence[str]
    """The student's and the assistant's in turn, beginning and ending with the student's."""
    tools: Sequence[dict[str, Any]] = ()
    """Each with a `name`, a `description` and JSON Schema `parameters`."""
    web_domains: Sequence[str] = ()
    excerpts: Sequence[Excerpt] = ()
    """Sent with the last message."""

    @property
    def tokens(self) -> int:
        texts = [self.system, *self.messages, *map(json.dumps, self.tools)]
        return sum(map(tokens_in, texts)) + sum(excerpt.tokens for excerpt in self.excerpts)

    def turns(self) -> list[dict[str, Any]]:
        return [
            {"role": ("user", "assistant")[n % 2], "content": said} for n, said in enumerate(self.messages)
        ]


@dataclass(frozen=True)
class Request:
    """A tool call that the model asks for."""

    id: str
    name: str
    arguments: object


@dataclass(frozen=True)
class Outcome:
    request: Request
    excerpts: Sequence[Excerpt] = ()
    error: str = ""

    @property
    def remark(self) -> str:
        """What the model is told where there are no excerpts."""
        return self.error or "Nothing new was found."


@dataclass(frozen=True)
class Citation:
    """Of an excerpt by its number, or of a page that the provider's own web search found."""

    number: int = 0
    text: str = ""
    url: str = ""
    title: str = ""


@dataclass(frozen=True)
class WebSearch:
    query: str
    pages: dict[str, str]


@dataclass
class Round:
    """One call to the model. It is filled in as the reply comes, so a failed one is still paid for."""

    write: Callable[[str, Sequence[Citation]], None]
    may_use_tools: bool = True
    requests: list[Request] = field(default_factory=list)
    web_searches: list[WebSearch] = field(default_factory=list)
    usage: Usage = field(default_factory=Usage)
