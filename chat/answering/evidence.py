"""What the tools returned: as the model sees it, and as support for what the model then says."""

import json
import re
from dataclasses import dataclass

from django.utils import timezone
from pydantic_core import to_jsonable_python

from chat.providers.base import Citation, Excerpt
from chat.tools import Passage, ToolResult
from corpus.addresses import is_web_address
from corpus.markup import IMAGE, LINK, plain, split_sentences, tidy

QUOTED_ADDRESS = re.compile(r'"(https?://[^"\s]+)"')


@dataclass(frozen=True, eq=False)
class Exhibit:
    passage: Passage
    data: str = ""
    """The data of the tool result that the passage came with, as JSON."""
    doubtful: bool = False

    @property
    def supports(self) -> list[str]:
        # The year of a date often stands only in a heading.
        return [f"# {self.passage.title}\n# {self.passage.section}\n{plain(self.passage.text)}", self.data]


class Evidence:
    def __init__(self) -> None:
        self.exhibits: list[Exhibit] = []
        self.from_web: dict[Citation, Exhibit] = {}
        self.addresses: list[str] = []

    def add(self, result: ToolResult) -> list[Excerpt]:
        facts = to_jsonable_python({name: value for name, value in result.data.items() if name != "mode"})
        data = json.dumps(facts, ensure_ascii=False) if facts else ""
        passages = result.passages or ([Passage("Campus records", data)] if data else [])
        excerpts = []
        for index, passage in enumerate(passages):
            confidence = passage.hit.confidence if passage.hit and result.search else ""
            self.exhibits.append(Exhibit(passage, data, doubtful=confidence == "LOW"))
            lines = self._lines(passage.text) if result.passages else []
            if data and index == 0:
                lines.append(QUOTED_ADDRESS.sub(lambda url: f'"{self._token(url[1])}"', data))
            title = " › ".join(filter(None, (passage.title, passage.section))) or "Untitled"
            excerpts.append(
                Excerpt(len(self.exhibits), title, self._about(passage, confidence), lines or [title])
            )
        return excerpts

    def cited(self, citation: Citation) -> Exhibit | None:
        """None if no tool returned it."""
        if is_web_address(citation.url):
            found = Passage(
                tidy(citation.title), tidy(citation.text), citation.url, timezone.now(), origin="web"
            )
            self._token(citation.url)
            return self.from_web.setdefault(citation, Exhibit(found))
        return self.exhibits[citation.number - 1] if 1 <= citation.number <= len(self.exhibits) else None

    def address(self, target: str) -> str | None:
        """Where a link of the model's leads, if a tool returned that."""
        if token := re.fullmatch(r"link:([1-9]\d{0,3})", target):
            return self.addresses[int(token[1]) - 1] if int(token[1]) <= len(self.addresses) else None
        return target if target in self.addresses else None

    def mentions(self, text: str) -> bool:
        exhibits = [*self.exhibits, *self.from_web.values()]
        return any(text in said for said in [*self.addresses, *(e.passage.text + e.data for e in exhibits)])

    def _token(self, url: str) -> str:
        """The model sees tokens and not addresses, so it has nothing to build a false address from."""
        if url not in self.addresses:
            self.addresses.append(url)
        return f"link:{self.addresses.index(url) + 1}"

    def _lines(self, markdown: str) -> list[str]:
        """Sentences and table rows, which are the smallest things that can be cited."""
        text = LINK.sub(lambda link: f"[{link[1]}]({self._token(link[2])})", IMAGE.sub("", markdown))
        lines = []
        for line in filter(str.strip, text.splitlines()):
            *sentences, last = [line] if line.lstrip().startswith("|") else split_sentences(line)
            lines += [*(f"{sentence} " for sentence in sentences), f"{last}\n"]
        return lines

    def _about(self, passage: Passage, confidence: str) -> str:
        notes = [
            confidence and f"confidence {confidence}",
            passage.hit and passage.hit.site,
            passage.hit and f"page {passage.hit.document_id}, position {passage.hit.position}",
            passage.checked_at and f"checked {passage.checked_at:%Y-%m-%d}",
            passage.url and self._token(passage.url),
        ]
        return "; ".join(note for note in notes if note) or "campus records"
