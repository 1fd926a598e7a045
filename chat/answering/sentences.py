"""Cuts a model's stream into sentences, each with what it cites."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from chat.providers.messages import Citation
from corpus.markup import split_sentences

MARK = re.compile(r" ?[\[【]\^?(\d{1,3}(?:, ?\d{1,3})*|unsure|no_answer|off_topic)[\]】]")
# Text that the next piece could turn into a mark.
UNFINISHED_MARK = re.compile(r" ?[\[【][\w^, ]{0,20}\Z| \Z")
UNFINISHED_LINK = re.compile(r"\[[^\[\]]*(?:\](?:\([^()]*)?)?\Z")
LEAD = re.compile(r"\s*(?:(?:[-*+>]|#{1,6}|\d{1,2}[.)]) +)*")
INTRODUCTION = re.compile(r":\**$|^\*\*[^*.!]+\*\*$")
UNSTORABLE = re.compile("[\0\ud800-\udfff]")


@dataclass(frozen=True)
class Sentence:
    lead: str
    """The white space and list marker before it."""
    text: str
    citations: list[Citation]

    @property
    def is_row(self) -> bool:
        return self.text.startswith("|")

    @property
    def is_item(self) -> bool:
        return self.is_row or bool(self.lead.strip())

    @property
    def introduces(self) -> bool:
        """A heading, or the lead-in of a list."""
        return "#" in self.lead or bool(INTRODUCTION.search(self.text))


class Splitter:
    """A sentence is given out once the next has begun, since its citation may follow its full stop."""

    def __init__(self) -> None:
        self.tag = ""
        """The status that the model gave its own reply."""
        self.has_cited = False
        self._unread = ""
        self._text = ""
        self._cited: list[Sequence[Citation]] = []  # for each character of the text
        self._last: Sequence[Citation] = ()

    def feed(self, text: str, citations: Sequence[Citation]) -> list[Sentence]:
        if citations != self._last:
            self._read(len(self._unread))
        self._unread += UNSTORABLE.sub("", text)
        self._last = citations
        self.has_cited |= bool(citations)
        unfinished = UNFINISHED_MARK.search(self._unread)
        self._read(unfinished.start() if unfinished else len(self._unread))
        return self._take(everything=False)

    def finish(self) -> list[Sentence]:
        self._read(len(self._unread))
        return self._take(everything=True)

    def _read(self, length: int) -> None:
        ready, self._unread = self._unread[:length], self._unread[length:]
        for index, part in enumerate(MARK.split(ready)):
            if index % 2 == 0:
                self._text += part
                self._cited += [self._last] * len(part)
            elif not part[0].isdigit():
                self.tag = part
            elif written := len(self._text.rstrip()):
                self.has_cited = True
                numbered = [Citation(int(number)) for number in part.split(",")]
                self._cited[written - 1] = [*self._cited[written - 1], *numbered]

    def _take(self, everything: bool) -> list[Sentence]:
        sentences = []
        while self._text.strip():
            start = LEAD.match(self._text).end()  # type: ignore[union-attr]
            end = start + len(_first_sentence(self._text[start:]))
            if not everything and not self._text[end:].strip():
                break
            pairs = zip(self._text[start:end], self._cited[start:end], strict=True)
            citations = dict.fromkeys(c for letter, cited in pairs if not letter.isspace() for c in cited)
            sentences.append(Sentence(self._text[:start], self._text[start:end], list(citations)))
            self._text, self._cited = self._text[end:], self._cited[end:]
        return sentences


def _first_sentence(text: str) -> str:
    line, newline, _ = text.partition("\n")
    if line.startswith("|"):
        return line.rstrip()
    first = split_sentences(line)[0]
    open_link = None if newline else UNFINISHED_LINK.search(line)
    return (line if open_link and open_link.start() < len(first) else first).rstrip()
