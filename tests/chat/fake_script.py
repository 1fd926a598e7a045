"""What a fake model is shown and what it replies, in no provider's terms."""

import re
from dataclasses import dataclass

KEY = "test-key"


@dataclass
class Seen:
    body: dict
    system: str
    said: list
    """The student's messages."""
    results: list
    """The text of every passage that it was given, in order."""
    errors: list
    rounds: int
    may_use_tools: bool

    def number_of(self, text):
        return next(number for number, result in enumerate(self.results, 1) if text in result)


@dataclass
class Say:
    text: str
    cites: int = 0
    cite_last: bool = False
    """Send the citation after the text."""


@dataclass
class Use:
    name: str
    arguments: object


@dataclass
class Browse:
    """Claude's own web search, and a sentence that cites it."""

    url: str
    found: str
    text: str


@dataclass
class Failure:
    """An HTTP status, or an ending after `parts`: cut, silent, error, length, refusal or pause."""

    status: int = 0
    ending: str = ""
    parts: tuple = ()
    message: str = "it failed"
    code: str | None = None
    retry_after: float = 0.001


@dataclass
class Think:
    """Nothing but keep-alive lines, for this long."""

    seconds: float


def pieces(text):
    return re.findall(r"(?s).{1,7}", text)


def after_search(reply):
    """A script that searches for the student's message again, then replies with `reply(seen)`."""
    return lambda seen: reply(seen) if seen.rounds else [Use("search_corpus", {"query": seen.said[-1]})]


def quote_first(seen):
    if not seen.results:
        return [Say("[no_answer] I found nothing on that.")]
    lines = [line for line in seen.results[0].splitlines() if line.strip() and not line.startswith("#")]
    return [Say("Here is what I found. "), Say(max(lines, key=len)[:300], cites=1)]
