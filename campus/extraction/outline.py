"""A page as the extractors see it: lines that know their headings, their emphasis and their table."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from urllib.parse import unquote, urlsplit

from corpus.markup import HEADING, LINK, PAGE_BREAK, TABLE_RULE, plain

# Nothing that is extracted comes from the far end of a longer line, and patterns stay quick within it.
LINE_CHARS = 3000
BULLET = re.compile(r"(?:>\s*)*(?:[*+•·-]|\d{1,2}[.)])\s+|(?:>\s*)+")
BAR = re.compile(r"(?<!\\)\|")
BREAK = re.compile(r"<br ?/?>")
GLUED = re.compile(r"(?<=[\w:.)])\*\*(?=[\w$(])")
BOLD_START = re.compile(r"\[?\*\*+\s*([^*]+)\*\*")
DATED_PART = re.compile(
    r"\b(news\w*|stories|story|articles?|blogs?|\w*mag|magazine|press|archives?d?|minutes|agendas?|packets?"
    r"|exhibitions?|spotlights?|announcements?|past|previous|former|memoriam|obituar\w+|alumni|speakers?"
    r"|recipients?|awardees|winners?|cohort|conferences?|symposium|sample|templates?)\b",
    re.IGNORECASE,
)
DATED_FOLDER = re.compile(r"/(19|20)\d\d/\d\d?/")


def words_of(markdown: str) -> str:
    """Plain text in which a bold label or a link no longer touches the word after it. Two spaces stay."""
    if "](" in markdown:
        markdown = LINK.sub(lambda link: link[1] + " " * _touches_a_word(link), markdown)
    return plain(GLUED.sub("** ", BREAK.sub("  ", markdown))).replace("**", "").replace("`", "").strip()


def _touches_a_word(link: re.Match[str]) -> bool:
    after = link.string[link.end() : link.end() + 1]
    return after == "[" or after.isupper()


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def squeezed(text: str) -> str:
    return " ".join(text.split())


@dataclass(eq=False)
class Line:
    raw: str
    """Markdown, without the heading marks or the bullet."""
    level: int = 0
    """Of a heading; 0 for any other line."""
    bullet: bool = False
    under: tuple["Line", ...] = ()
    """The headings above it, outermost first."""
    raw_cells: list[str] = field(default_factory=list)
    table: int = 0
    """The same for the rows of one table; 0 outside tables."""
    first_row: "Line | None" = None

    @cached_property
    def spaced(self) -> str:
        return words_of(self.raw)

    @cached_property
    def text(self) -> str:
        return squeezed(self.spaced)

    @cached_property
    def cells(self) -> list[str]:
        return [words_of(cell) for cell in self.raw_cells]

    @property
    def columns(self) -> list[str]:
        return [squeezed(cell) for cell in self.first_row.cells] if self.first_row else []

    @property
    def bold_start(self) -> str:
        found = BOLD_START.match(self.raw.replace("****", " "))
        return squeezed(words_of(found[1])) if found else ""

    @property
    def stands_out(self) -> bool:
        """A heading, or a line in bold that serves as one."""
        return bool(self.level) or (self.raw.startswith("**") and self.raw.rstrip(": ").endswith("**"))

    @property
    def link(self) -> str:
        found = LINK.search(self.raw)
        return found[2] if found else ""

    @property
    def only_link(self) -> bool:
        return bool(self.link) and not any(map(str.isalnum, LINK.sub("", self.raw)))

    @property
    def headings(self) -> str:
        return " > ".join(heading.text for heading in self.under)


@dataclass
class Outline:
    markdown: str
    title: str = ""
    url: str = ""
    site: str = ""
    """The office or department that the page belongs to."""
    campus: str = ""
    """The names that the campus goes by."""
    stock_lines: frozenset[int] = frozenset()
    """The hashes of the lines that very many pages of the host share."""

    @cached_property
    def lines(self) -> list[Line]:
        lines: list[Line] = []
        under: tuple[Line, ...] = ()
        table = 0
        for number, source in enumerate(self.markdown.split("\n"), 1):
            raw = source.strip()[:LINE_CHARS]
            table = (table or number) if raw.startswith("|") else 0
            if not raw or PAGE_BREAK.match(raw) or (table and TABLE_RULE.match(raw)):
                continue
            if table:
                cells = [cell.strip() for cell in BAR.split(raw[1:].removesuffix("|"))]
                first = (lines[-1].first_row or lines[-1]) if lines and lines[-1].table == table else None
                lines.append(Line(raw, under=under, raw_cells=cells, table=table, first_row=first))
            elif heading := HEADING.match(raw):
                level = len(heading[1])
                lines.append(Line(heading[2] or "", level, under=tuple(h for h in under if h.level < level)))
                under = (*lines[-1].under, lines[-1])
            else:
                bullet = BULLET.match(raw)
                lines.append(Line(raw[bullet.end() :] if bullet else raw, bullet=bool(bullet), under=under))
        return lines

    def section(self, heading: int) -> list[Line]:
        """The lines under the heading that has this place in `lines`."""
        end = heading + 1
        while end < len(self.lines) and self.lines[heading] in self.lines[end].under:
            end += 1
        return self.lines[heading + 1 : end]

    @cached_property
    def tables(self) -> list[list[Line]]:
        return [list(rows) for table, rows in groupby(self.lines, lambda line: line.table) if table]

    @cached_property
    def path(self) -> str:
        return unquote(urlsplit(self.url).path).lower().replace("_", "-")

    @cached_property
    def is_dated(self) -> bool:
        """News, archives and the like say what was true once, or speak of people from elsewhere."""
        return bool(DATED_PART.search(self.path) or DATED_FOLDER.search(self.path))
