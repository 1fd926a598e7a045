"""A model's checked sentences as the student sees them: with known links only, and numbered sources."""

import re
from collections.abc import Mapping
from typing import Any

from chat.models import Mode, Status
from chat.rendering import links_in, render
from corpus.language.words import terms
from corpus.markup import IMAGE, LINK, plain, split_sentences

from .evidence import Evidence, Exhibit
from .sentences import Sentence
from .sources import source_of
from .turn import Reply, Turn

# A whole link, or the middle of one that is written too oddly to read.
ANY_LINK = re.compile(rf"{LINK.pattern}|\][(:]")
LINK_TOKEN = re.compile(r" ?\(?\blink:\d+\)?")


class ShownText:
    def __init__(self, turn: Turn, evidence: Evidence) -> None:
        self.turn, self.evidence = turn, evidence
        self.text = ""
        self.cited: list[Exhibit] = []
        self.sentences: list[tuple[str, list[Exhibit]]] = []
        self._sources: list[dict[str, Any]] = []
        self._links: list[str] = []
        self._lost_lead = ""

    def reply(self, status: str, text: str) -> Reply:
        return Reply(status, text, Mode.MODEL, list(self._sources), list(self._links))

    def show(self, sentence: Sentence, cited: Mapping[Exhibit, str]) -> None:
        """`cited` holds, for each exhibit, the words that the provider says were cited."""
        text = LINK_TOKEN.sub("", ANY_LINK.sub(self._known_link, IMAGE.sub("", sentence.text))).strip()
        if not text:
            self.skip(sentence)
            return
        numbers = sorted({self._number(exhibit, words, text) for exhibit, words in cited.items()})
        self.sentences.append((plain(text), list(cited)))
        if marks := "".join(f"[{number}]" for number in numbers):
            text = f"{text[:-1].rstrip()} {marks} |" if text.endswith("|") else f"{text} {marks}"
        text = self._lead(sentence) + text if self.text else self._lead(sentence).lstrip() + text
        self._lost_lead = ""
        self.text += text
        self.turn.shown = self.reply(Status.STOPPED, self.text)
        self.turn.events.emit("sentence", text=text, html=str(render(self.text, self._sources, self._links)))

    def skip(self, sentence: Sentence) -> None:
        """It leaves its paragraph break or bullet to the next."""
        self._lost_lead = self._lead(sentence)

    def _lead(self, sentence: Sentence) -> str:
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
        quote = _quote(exhibit, cited_text, sentence)
        if exhibit not in self.cited:
            self.cited.append(exhibit)
            self._sources.append(source_of(exhibit.passage, quote))
        index = self.cited.index(exhibit)
        if quote not in (before := self._sources[index])["quote"]:
            self._sources[index] = before | {"quote": f"{before['quote']}\n{quote}"}
        return index + 1


def _quote(exhibit: Exhibit, cited_text: str, sentence: str) -> str:
    """What the provider says was cited, or else the passage's sentence that shares the most words."""
    passage, cited_text = plain(exhibit.passage.text), plain(cited_text).strip()
    if cited_text and " ".join(cited_text.split()) in " ".join(passage.split()):
        return cited_text
    said = set(terms(sentence))
    candidates = [part for line in passage.splitlines() for part in split_sentences(line)]
    # Of a heading and the answer under it, which repeat one another, the answer has the figure.
    return max(
        candidates, key=lambda part: sum(1 + t.isdigit() for t in said.intersection(terms(part))), default=""
    ).strip()
