"""What was gathered: as the model sees it, and as support for what the model then says."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from django.utils import timezone

from campus.lookups.findings import Finding, written
from chat.checking.claims import share_said
from chat.providers.messages import Citation, Excerpt
from chat.tools import Passage, ToolResult
from corpus.addresses import is_web_address
from corpus.chunking import PATH_SEPARATOR
from corpus.language.words import folded
from corpus.markup import IMAGE, LINK, TABLE_RULE, plain, split_sentences, tidy
from corpus.search import Confidence

RECORDS = "Campus records"
WHOLE_PASSAGES = 3
NEW_SHARE = 0.2
SAID_ALREADY = 0.8


@dataclass(frozen=True, eq=False)
class Exhibit:
    passage: Passage
    told: str
    """What the model is shown of it."""
    cards: list[dict[str, Any]] = field(default_factory=list)
    doubtful: bool = False
    fellows: str = ""
    """What else the same look-up said, which a sentence may draw on too."""

    @property
    def text(self) -> str:
        # The year of a date often stands only in a heading.
        passage = self.passage
        opening = passage.hit.opening_section if passage.hit else ""
        return f"# {passage.title} › {passage.scope} › {opening} › {passage.section}\n{plain(self.told)}"


class Evidence:
    def __init__(self) -> None:
        self.exhibits: list[Exhibit] = []
        self.from_web: dict[Citation, Exhibit] = {}
        self.addresses: list[str] = []
        self._sent: set[str] = set()

    def add(self, result: ToolResult, tokens: int) -> list[Excerpt]:
        """As much as fits of what the model has not seen yet, the best first."""
        excerpts = []
        for forms in _of_records(result.finding) if result.finding else _of_pages(result):
            if not self._is_new(forms[0]):
                continue
            for exhibit in forms:
                if (excerpt := self._excerpt(exhibit)).tokens <= tokens:
                    tokens -= excerpt.tokens
                    self.exhibits.append(exhibit)
                    self._sent.update(map(folded, plain(exhibit.told).splitlines()))
                    excerpts.append(excerpt)
                    break
        return excerpts

    def cited(self, citation: Citation) -> Exhibit | None:
        """None if the model was given no such thing."""
        if is_web_address(citation.url):
            text = tidy(citation.text)
            found = Passage(tidy(citation.title), text, citation.url, timezone.now(), origin="web")
            self._token(citation.url)
            return self.from_web.setdefault(citation, Exhibit(found, text))
        return self.exhibits[citation.number - 1] if 1 <= citation.number <= len(self.exhibits) else None

    def address(self, target: str) -> str | None:
        """Where a link of the model's leads, if the evidence has that."""
        if token := re.fullmatch(r"link:([1-9]\d{0,3})", target):
            return self.addresses[int(token[1]) - 1] if int(token[1]) <= len(self.addresses) else None
        return target if target in self.addresses else None

    def mentions(self, text: str) -> bool:
        exhibits = [*self.exhibits, *self.from_web.values()]
        return any(text in said for said in [*self.addresses, *(exhibit.told for exhibit in exhibits)])

    def still_says(self, quote: str) -> bool:
        said = " ".join(folded(plain(f"{each.passage.text} {each.told}")) for each in self.exhibits)
        return all(f" {line} " in f" {said} " for line in map(folded, quote.splitlines()) if line)

    def _is_new(self, exhibit: Exhibit) -> bool:
        """A near-copy with another figure is another year's page, or another office's rule."""
        lines = list(map(folded, plain(exhibit.told).splitlines()))
        new = "".join(line for line in lines if line not in self._sent)
        return len(new) > NEW_SHARE * len("".join(lines)) or any(map(str.isdigit, new))

    def _excerpt(self, exhibit: Exhibit) -> Excerpt:
        passage, hit = exhibit.passage, exhibit.passage.hit
        headings = dict.fromkeys([passage.title, *passage.section.split(PATH_SEPARATOR)])
        title = " › ".join(filter(None, headings)) or "Untitled"
        notes = [
            str(passage.scope) or (hit and hit.site),
            hit and f"page {hit.document_id}, position {hit.position}",
            passage.url and self._token(passage.url),
        ]
        about = "; ".join(note for note in notes if note) or RECORDS
        return Excerpt(len(self.exhibits) + 1, title, about, self._lines(exhibit.told) or [title])

    def _token(self, url: str) -> str:
        """The model sees tokens and not addresses, so it has nothing to build a false address from."""
        if url not in self.addresses:
            self.addresses.append(url)
        return f"link:{self.addresses.index(url) + 1}"

    def _lines(self, markdown: str) -> list[str]:
        """Sentences and table rows, which are the smallest things that can be cited."""
        text = LINK.sub(lambda link: f"[{link[1]}]({self._token(link[2])})", IMAGE.sub("", markdown))
        lines = []
        for line in filter(str.strip, text.replace("**", "").splitlines()):
            if not TABLE_RULE.match(line):
                *sentences, last = [line] if line.lstrip().startswith("|") else split_sentences(line)
                lines += [*(f"{sentence} " for sentence in sentences), f"{last}\n"]
        return lines


def _of_pages(result: ToolResult) -> Iterator[list[Exhibit]]:
    """Each passage whole, or else only the part that matched. The lesser ones go in the short form alone."""
    for rank, passage in enumerate(result.passages):
        hit = passage.hit if result.search else None
        doubtful = bool(hit and hit.confidence == Confidence.LOW)
        forms = [passage, replace(passage, text=hit.matched)] if hit and hit.matched else [passage]
        forms = forms[-1:] if doubtful and rank >= WHOLE_PASSAGES else forms
        yield [Exhibit(form, form.text, result.cards, doubtful) for form in forms]


def _of_records(finding: Finding) -> Iterator[list[Exhibit]]:
    """Each source with what was said from it. A statement with no source goes with its neighbour."""
    sources = {(source.url, source.title): source for source in written(finding.statements)[1]}
    key = next(iter(sources), ("", ""))
    told: dict[tuple[str, str], list[str]] = {}
    for statement in finding.statements:
        key = next(((source.url, source.title) for source in statement.sources), key)
        told.setdefault(key, []).append(statement.markdown)
    everything = "\n".join(statement.markdown for statement in finding.statements)
    for key, statements in told.items():
        passage = sources.get(key) or Passage(RECORDS, everything)
        more = (line for line in passage.text.splitlines() if share_said(line, [everything]) < SAID_ALREADY)
        text = "\n".join([*statements, *more])
        yield [Exhibit(passage, text, finding.cards, fellows=plain(f"{everything}\n{passage.text}"))]
