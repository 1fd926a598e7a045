"""The figures of a text, each with the words that say what it is a figure of."""

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise

from corpus.language.amounts import FIGURE, value_of
from corpus.language.detection import detect
from corpus.language.mentions.base import Mention, blanked, tidy
from corpus.language.mentions.reading import read
from corpus.markup import split_sentences

from .claims import meaning_words
from .clauses import Span, Values, clauses_of, end_named, range_of, values_of
from .facts import SUBJECTS
from .naming import Label, words_of

LABEL_LINES = 4
LONGEST_HEADING = 60
# A name stands over these, while a date or a price may as well stand over what it is for.
CONTACTS = ("phone", "email")
_BARE_CELL = re.compile(rf"(?<=\| ){FIGURE}(?= \|)")
# These name the kind of figure, and so tell no two of them apart.
_KIND_WORDS = {
    "money": "cost pay amount",
    "phone": "phone contact number",
    "email": "email contact",
    "date": "date",
    "time": "time hours",
}


@dataclass(frozen=True)
class Figure:
    kind: str
    text: str
    values: Values
    """One for each end of a range, with each of its readings."""
    line: int
    near: Label
    """Its clause, or its row and column."""
    over: Label
    """Its headings."""
    far: Label
    """Those, and the rest of its paragraph."""
    group: Hashable
    """Figures of one table or sentence are told apart by a word or two."""
    ends: Values
    """Of the range that it is, or is a part of."""
    said_to_be: int | None
    """0 if something is said to begin then, and 1 if to end."""


@lru_cache(maxsize=256)
def figures_of(markdown: str) -> list[Figure]:
    return list(_Page(tidy(markdown)).figures())


@dataclass
class _Page:
    text: str
    headings: list[tuple[int, Span]] = field(default_factory=list)
    lead: list[Span] = field(default_factory=list)
    """The lines without figures that stand over this one."""

    def __post_init__(self) -> None:
        self.spanish = detect(self.text[:300]) == "es"
        mentions = read(self.text)[0]
        if "|" in self.text:
            bare = {cell.span(): value_of(cell[0]) for cell in _BARE_CELL.finditer(self.text)}
            mentions += [Mention(*span, (frozenset([("money", value)]),)) for span, value in bare.items()]
        self.mentions = sorted(each for each in mentions if each.kind not in SUBJECTS)
        self.struck = blanked(self.text, self.mentions)
        self.lines = [found.span() for found in re.finditer(r"[^\n]*\w[^\n]*", self.text)]

    def figures(self) -> Iterator[Figure]:
        header: list[Span] = []
        after_figures = in_body = False
        for number, line in enumerate(self.lines):
            text = self._at(line).strip()
            cells = self._cells(line) if text.startswith("|") else []
            # A table's first row may be only its title.
            in_body = bool(header and (in_body or self._within(line)))
            is_header = not header or (not in_body and not self._is_full(header) and self._is_full(cells))
            header = cells if is_header or not cells else header
            if level := len(text) - len(text.lstrip("#")):
                self.headings = [*(each for each in self.headings if each[0] < level), (level, line)]
                self.lead = []
            for kind in dict.fromkeys(each.kind for each in self._within(line)):
                yield from self._in_row(kind, number, cells, header) if cells else self._in_line(kind, number)
            if self._within(line):
                after_figures = True
            elif not level and not (cells and is_header):
                self.lead = [*([] if after_figures else self.lead), line][-LABEL_LINES:]
                after_figures = False

    def _in_row(self, kind: str, number: int, cells: list[Span], header: list[Span]) -> Iterator[Figure]:
        row = [cells[0], *(cell for cell in cells if not self._within(cell, kind))]
        if cells is header and len(cells) > 1 and all(self._within(cell, kind) for cell in cells):
            # The figures head the columns, so what each is of stands under it.
            under = [cell for line in self.lines[number + 1 : number + 2] for cell in self._cells(line)]
            for column, cell in enumerate(cells):
                yield from self._in_clauses(kind, number, cell, under[column : column + 1], [], header[0])
            return
        # Cells that span rows or columns shift the rest, and then no heading is surely over a figure.
        is_aligned = len(cells) == len(header) and self._is_full(header)
        for column, cell in enumerate(cells):
            over = [header[column]] if is_aligned and not self._within(header[column], kind) else []
            beside = [other for other in row if other != cell]
            yield from self._in_clauses(
                kind, number, cell, [*beside, *over], [] if is_aligned else header, header[0]
            )

    def _in_line(self, kind: str, number: int) -> Iterator[Figure]:
        line, sentences = self.lines[number], list(self._sentences(self.lines[number]))
        around = [sentence for sentence in sentences if not self._within(sentence, kind)]
        beside = []
        if not self._label([line], kind):  # its label stands over it, or perhaps under it
            announced = ":" in self._at(line) or (
                self.lead and (kind in CONTACTS or self._at(self.lead[-1]).rstrip().endswith(":"))
            )
            under = [] if announced else self.lines[number + 1 : number + 2]
            beside = [*self.lead, *(other for other in under if not self._within(other, kind))]
        for sentence in sentences:
            yield from self._in_clauses(kind, number, sentence, beside, around, sentence)

    def _in_clauses(
        self, kind: str, number: int, whole: Span, near: list[Span], far: list[Span], group: Span
    ) -> Iterator[Figure]:
        if not (mentions := self._within(whole, kind)):
            return
        titles = [(start, end) for start, end in self.lead[-1:] if end - start <= LONGEST_HEADING]
        over = self._label([*titles, *(span for _, span in self.headings)], kind)
        around = over | self._label([whole, *far, *self.lead], kind)
        for clause in clauses_of(self.text, self.struck, whole, mentions):
            label, own = self._label([clause, *near], kind), self._within(clause, kind)
            for each in own:
                yield Figure(
                    kind,
                    self._at((each.start, each.end)).strip(),
                    values_of(each),
                    number,
                    label,
                    over,
                    around,
                    (id(self), group),
                    range_of(self.text, each, own),
                    end_named(self._at((clause[0], each.start))),
                )

    def _label(self, spans: list[Span], kind: str) -> Label:
        """Dates and plain numbers count as words: a fee is told from another by its date or its units."""
        label: set[Hashable] = set()
        for start, end in spans:
            within = [
                each for each in self._within((start, end)) if each.kind == kind or each.kind != "number"
            ]
            days = {key[:3] for each in within if each.kind == "date" != kind for key in each.needs[0]}
            label |= days | {("month", day[1]) for day in days}
            text = blanked(self.text[start:end], (Mention(a - start, b - start, ()) for a, b, _ in within))
            label |= words_of(text, self.spanish)
        return frozenset(label - meaning_words(_KIND_WORDS.get(kind, "")))

    def _is_full(self, row: list[Span]) -> bool:
        return bool(row and self._at(row[-1]).strip())

    def _within(self, span: Span, kind: str = "") -> list[Mention]:
        return [each for each in self.mentions if span[0] <= each.start < span[1] and kind in ("", each.kind)]

    def _cells(self, line: Span) -> list[Span]:
        bars = [line[0] + bar.start() for bar in re.finditer(r"\||(?<![| ]) *$", self._at(line))]
        return [(start + 1, end) for start, end in pairwise(bars)]

    def _sentences(self, line: Span) -> Iterator[Span]:
        start = end = line[0]
        for sentence in split_sentences(self._at(line)):
            end = self.text.index(sentence, end) + len(sentence)
            if not any(each.start < end < each.end for each in self.mentions) or end == line[1]:
                yield start, end  # and not in the middle of "Sun. October 28"
                start = end

    def _at(self, span: Span) -> str:
        return self.text[span[0] : span[1]]
