"""Lets a model's sentences through only when their facts are in what they cite."""

import re
from collections.abc import Sequence
from typing import Any

from chat.checking import facts
from chat.models import Mode, Status
from chat.providers.base import Citation
from chat.rendering import links_in, render
from corpus.markup import IMAGE, LINK, plain, split_sentences

from .evidence import Evidence, Exhibit
from .sentences import Sentence, Splitter
from .sources import source_of
from .turn import Reply, Turn

BARE_ADDRESS = re.compile(r"(?:https?://|www\.)[^\s<>()\[\]*]*[\w/]", re.IGNORECASE)
# A whole link, or the middle of one that is written too oddly to read.
ANY_LINK = re.compile(rf"{LINK.pattern}|\][(:]")
LINK_TOKEN = re.compile(r" ?\(?\blink:\d+\)?")


class CheckedText:
    """One message of the model's, as far as the student may see it."""

    def __init__(self, turn: Turn, evidence: Evidence) -> None:
        self.turn, self.evidence = turn, evidence
        self.splitter = Splitter()
        self.text = ""
        self.cited: list[Exhibit] = []
        self.sources: list[dict[str, Any]] = []
        self.withheld: list[dict[str, Any]] = []
        self.passed: list[tuple[str, list[Exhibit]]] = []
        self._links: list[str] = []
        self._held: list[Sentence] = []
        self._last_cited: list[Citation] = []
        self._lost_lead = ""

    def write(self, text: str, citations: Sequence[Citation]) -> None:
        for sentence in self.splitter.feed(text, citations):
            self._consider(sentence)

    def finish(self) -> None:
        for sentence in self.splitter.finish():
            self._consider(sentence)
        self._release([])

    def reply(self, status: str, text: str) -> Reply:
        return Reply(status, text, Mode.MODEL, list(self.sources), list(self._links))

    def _consider(self, sentence: Sentence) -> None:
        if sentence.citations:
            self._release(sentence.citations)
            self._judge(sentence, [sentence.citations])
            self._last_cited = sentence.citations
        elif self._held or self._unsupported(sentence, []):
            self._held.append(sentence)  # models often cite once, at the end of a paragraph or table
        else:
            self._show(sentence, [])

    def _release(self, following: list[Citation]) -> None:
        """A sentence that cites nothing is judged by the citation after it, or else the one before it."""
        for sentence in self._held:
            self._judge(sentence, [[], following or self._last_cited])
        self._held = []

    def _judge(self, sentence: Sentence, choices: list[list[Citation]]) -> None:
        for citations in choices:
            if not (missing := self._unsupported(sentence, citations)):
                self._show(sentence, citations)
                return
        self.withheld.append({"sentence": sentence.text, "unsupported": missing})
        self._lost_lead = self._lead(sentence)

    def _unsupported(self, sentence: Sentence, citations: list[Citation]) -> list[str]:
        seen = plain(LINK_TOKEN.sub("", plain(sentence.text)))
        supports = [*self.turn.earlier_questions, self.turn.question]
        for exhibit in filter(None, map(self.evidence.cited, citations)):
            supports += exhibit.supports
        invented = [url for url in BARE_ADDRESS.findall(seen) if not self.evidence.mentions(url)]
        return invented + facts.unsupported(seen, supports, self.turn.today)

    def _show(self, sentence: Sentence, citations: list[Citation]) -> None:
        text = LINK_TOKEN.sub("", ANY_LINK.sub(self._known_link, IMAGE.sub("", sentence.text))).strip()
        if not text:
            self._lost_lead = self._lead(sentence)
            return
        exhibits = {e: citation for citation in citations if (e := self.evidence.cited(citation))}
        numbers = sorted({self._number(e, citation.text, text) for e, citation in exhibits.items()})
        self.passed.append((plain(text), list(exhibits)))
        if marks := "".join(f"[{number}]" for number in numbers):
            text = f"{text[:-1].rstrip()} {marks} |" if text.endswith("|") else f"{text} {marks}"
        text = self._lead(sentence) + text if self.text else self._lead(sentence).lstrip() + text
        self._lost_lead = ""
        self.text += text
        self.turn.shown = self.reply(Status.STOPPED, self.text)
        self.turn.events.emit("sentence", text=text, html=str(render(self.text, self.sources, self._links)))

    def _lead(self, sentence: Sentence) -> str:
        """A withheld sentence leaves its paragraph break or bullet to the next."""
        if "\n" not in sentence.lead:
            return self._lost_lead or sentence.lead
        return "\n" * (self._lost_lead.count("\n") > sentence.lead.count("\n")) + sentence.lead

    def _known_link(self, link: re.Match[str]) -> str:
        if link[1] is None:
            return " ".join(link[0])
        label = ANY_LINK.sub(self._known_link, link[1])
        if not (url := self.evidence.address(link[2])):
            return label
        self._links += links_in(f"[link](<{url}>)")
        return f"[{label}](<{url}>)"

    def _number(self, exhibit: Exhibit, cited_text: str, sentence: str) -> int:
        if exhibit not in self.cited:
            self.cited.append(exhibit)
            self.sources.append(source_of(exhibit.passage, _quote(exhibit, cited_text, sentence)))
            return len(self.cited)
        index = self.cited.index(exhibit)
        before, more = self.sources[index], _quote(exhibit, cited_text, sentence)
        if more not in before["quote"]:
            self.sources[index] = before | {"quote": f"{before['quote']}\n{more}"}
        return index + 1


def _quote(exhibit: Exhibit, cited_text: str, sentence: str) -> str:
    """What the provider says was cited, or else the passage's sentence that shares the most words."""
    passage, cited_text = plain(exhibit.passage.text), plain(cited_text).strip()
    if cited_text and " ".join(cited_text.split()) in " ".join(passage.split()):
        return cited_text
    words = _words(sentence)
    candidates = [part for line in passage.splitlines() for part in split_sentences(line)]
    return max(candidates, key=lambda part: len(words & _words(part)), default="").strip()


def _words(text: str) -> set[str]:
    return set(re.findall(r"\d+|\w{3,}", text.lower()))
