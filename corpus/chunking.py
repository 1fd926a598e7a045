"""Splits Markdown into chunks that follow its sections."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile

from .markup import HEADING, PAGE_BREAK, TABLE_RULE, plain, split_sentences, split_words

# Sizes count the characters a reader sees, without link targets.
CHUNK_CHARS = 800
OVERLAP_CHARS = 100
SMALL_SECTION_CHARS = 350
# A longer "row" is a page laid out as a table, and is split like prose.
ROW_CHARS = 3000
HEADING_CHARS = 200
PATH_SEPARATOR = " > "


@dataclass(frozen=True)
class Piece:
    section: str
    text: str
    overlap: int
    page: int | None


@dataclass
class Unit:
    """What is never split: a heading, a table row or a sentence."""

    text: str
    glue: str
    path: tuple[str, ...]
    page: int | None
    is_heading: bool = False
    is_row: bool = False
    table_header: str = ""
    size: int = field(init=False)

    def __post_init__(self) -> None:
        self.size = len(plain(self.text)) + len(self.glue)


def split(markdown: str) -> list[Piece]:
    pieces: list[Piece] = []
    held: list[Unit] = []
    lead, size = "", 0
    for unit in units_of(markdown):
        if held and _starts_a_chunk(held[-1], size, unit):
            carried = _trailing_headings(held) if unit.page == held[-1].page else []
            finished = held[: len(held) - len(carried)]
            pieces.append(_piece(lead, finished))
            lead = "" if carried else _lead_in(finished[-1], unit)
            held, size = carried, len(plain(lead)) + sum(heading.size for heading in carried)
        held.append(unit)
        size += unit.size
    return [*pieces, _piece(lead, held)] if held else pieces


def _starts_a_chunk(last: Unit, size: int, unit: Unit) -> bool:
    if unit.page != last.page:
        return True
    if unit.is_heading:
        return size >= (CHUNK_CHARS if last.is_heading else SMALL_SECTION_CHARS)
    return size + unit.size > CHUNK_CHARS and size > 2 * OVERLAP_CHARS


def _trailing_headings(held: list[Unit]) -> list[Unit]:
    """Headings belong with the text after them."""
    last_text = max((n for n, unit in enumerate(held) if not unit.is_heading), default=len(held))
    carried = held[last_text + 1 :]
    return carried if sum(unit.size for unit in carried) < SMALL_SECTION_CHARS else []


def _lead_in(last: Unit, unit: Unit) -> str:
    """What a chunk repeats: the table's header, or the last words of the same section."""
    if unit.is_row:
        return unit.table_header
    if unit.is_heading or last.is_heading or last.is_row or unit.page != last.page:
        return ""
    if last.size <= 1.5 * OVERLAP_CHARS:
        return last.text
    tail: list[str] = []
    for word in reversed(split_words(last.text)):
        if len(plain(" ".join([word, *tail]))) > OVERLAP_CHARS:
            break
        tail.insert(0, word)
    return " ".join(tail)


def _piece(lead: str, units: list[Unit]) -> Piece:
    body = "".join(unit.glue + unit.text for unit in units)
    paths = [unit.path for unit in units if not unit.is_heading] or [units[0].path]
    shared = takewhile(lambda names: len(set(names)) == 1, zip(*paths, strict=False))
    section = PATH_SEPARATOR.join(names[0] for names in shared)
    return Piece(section, lead + body if lead else body.lstrip("\n "), len(lead), units[0].page)


def units_of(markdown: str) -> Iterator[Unit]:
    headings: dict[int, str] = {}
    page, glue, table_header, in_code = None, "\n", "", False
    for line in _with_table_rules_joined(markdown.split("\n")):
        in_code ^= line.startswith("```")
        if not line.strip():
            glue, table_header = "\n\n", ""
            continue
        if page_break := PAGE_BREAK.match(line):
            page = int(page_break[1])
            continue
        heading = None if in_code else HEADING.match(line)
        if heading and len(name := plain(heading[2] or "").strip()) <= HEADING_CHARS:
            headings = {level: text for level, text in headings.items() if level < len(heading[1])}
            headings[len(heading[1])] = name
            yield Unit(line, glue, tuple(headings.values()), page, is_heading=True)
        elif (
            "|" in line and (table_header or "\n" in line or line[0] == "|") and len(plain(line)) <= ROW_CHARS
        ):
            repeated = "" if "\n" in line or len(table_header) > CHUNK_CHARS else table_header
            yield Unit(line, glue, tuple(headings.values()), page, is_row=True, table_header=repeated)
            table_header = line if "\n" in line else table_header
        else:
            for n, sentence in enumerate(_short_sentences(line)):
                yield Unit(sentence, " " if n else glue, tuple(headings.values()), page)
        glue = "\n"


def _with_table_rules_joined(lines: list[str]) -> list[str]:
    """A table's header row and the rule under it count as one line."""
    joined: list[str] = []
    for line in lines:
        if joined and "|" in joined[-1] and "\n" not in joined[-1] and TABLE_RULE.match(line.strip()):
            joined[-1] += f"\n{line}"
        else:
            joined.append(line)
    return joined


def _short_sentences(line: str) -> Iterator[str]:
    limit = CHUNK_CHARS - 2 * OVERLAP_CHARS
    for sentence in split_sentences(line):
        if len(sentence) <= limit:
            yield sentence
            continue
        words: list[str] = []
        size = 0
        for word in _short_words(sentence, limit):
            if words and size + len(plain(word)) > limit:
                yield " ".join(words)
                words, size = [], 0
            words.append(word)
            size += len(plain(word)) + 1
        yield " ".join(words)


def _short_words(sentence: str, limit: int) -> Iterator[str]:
    for word in split_words(sentence):
        if len(plain(word)) <= limit:
            yield word
        else:
            yield from (word[start : start + limit] for start in range(0, len(word), limit))
