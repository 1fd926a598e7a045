"""Picks the runs of statements to quote, and writes each as Markdown that reads on its own."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from corpus.chunking import Unit
from corpus.markup import plain

from .statements import Statement

MOST_EXCERPTS = 3
LONGEST_RUN = 16
# A character earns its place if it adds this much chance of holding the answer.
CHANCE_A_CHAR = 0.00012
# What a further excerpt costs the reader, in characters, beside its text.
EXCERPT_COST = 150
# A few bold words with no figure, or a list item's number, alone on a line.
LABEL = re.compile(r"\s*\*\*[^\d.!\[]{1,60}\*\*\s*|\W*\d{1,2}[).]+\W*")
LEANS_ON_LAST = re.compile(
    r"\W*(this|these|that|those|it|they|however|otherwise|if (so|not)|yes|no)\b", re.IGNORECASE
)


class Excerpt(NamedTuple):
    statements: list[Statement]
    chance: float
    size: int

    @property
    def worth(self) -> float:
        return self.chance - CHANCE_A_CHAR * self.size

    @property
    def likeliest(self) -> Statement:
        return max(self.statements, key=lambda statement: statement.chance)

    def markdown(self) -> str:
        units = [statement.unit for statement in self.statements]
        body = "".join(_as_quoted(unit, units[n - 1] if n else None) for n, unit in enumerate(units)).strip()
        if units[0].is_heading:
            return body
        # The heading above says what a figure is for: which year, which students.
        label = re.sub(r"([*_\[\]<`\\])", r"\\\1", self.statements[0].heading)
        return f"**{label}**\n\n" + "\n".join(filter(None, [_compact(units[0].table_header), body]))


def choose(by_hit: list[list[Statement]], room: int) -> list[Excerpt]:
    """At most one from a hit, the likeliest first, in about this many characters."""
    runs = sorted((run for of_hit in by_hit for run in _runs(of_hit)), key=lambda run: -run.worth)
    chosen: list[Excerpt] = []
    for run in runs:
        if len(chosen) == MOST_EXCERPTS or (chosen and run.worth < CHANCE_A_CHAR * EXCERPT_COST):
            break
        if run.size <= room and not any(_repeats(run, earlier) for earlier in chosen):
            chosen.append(run)
            room -= run.size
    return sorted(chosen, key=lambda run: -run.likeliest.chance) or runs[:1]


def _runs(of_hit: list[Statement]) -> Iterator[Excerpt]:
    units = [statement.unit for statement in of_hit]
    sizes = [len(_compact(unit.text)) + len(unit.glue) for unit in units]
    can_end = [not _needs_next(unit) for unit in units]
    for start, first in enumerate(units):
        if len(units) > 1 and _needs_last(first, units[start - 1] if start else None):
            continue
        chance, size = (
            0.0,
            0 if first.is_heading else len(of_hit[start].heading + _compact(first.table_header)),
        )
        for last in range(start, min(start + LONGEST_RUN, len(units))):
            chance, size = chance + of_hit[last].chance, size + sizes[last]
            if can_end[last] or (last + 1 == len(units) and not any(can_end)):
                yield Excerpt(of_hit[start : last + 1], chance, size)


def _needs_last(unit: Unit, last: Unit | None) -> bool:
    is_fragment = unit.text[0].islower() and "@" not in unit.text
    if not last or last.is_heading:
        return is_fragment and not last and not unit.is_row
    continues = unit.glue == " " or last.text.rstrip("* ").endswith("?")
    return is_fragment or (continues and bool(LEANS_ON_LAST.match(unit.text)))


def _needs_next(unit: Unit) -> bool:
    is_table_header = "\n" in unit.text
    is_label = unit.is_heading or bool(LABEL.fullmatch(unit.text))
    is_bare_heading = is_label and not re.search(r"\d{3}[-. ]\d{4}|[@$]", unit.text)
    return is_bare_heading or is_table_header or unit.text.rstrip("* ").endswith((":", "?"))


def _repeats(excerpt: Excerpt, earlier: Excerpt) -> bool:
    """The same hit, or the same paragraph, which sites publish on many pages."""
    if excerpt.statements[0].hit is earlier.statements[0].hit:
        return True
    return any(excerpt.likeliest.text == statement.text for statement in earlier.statements)


def _compact(text: str) -> str:
    return re.sub(r"(?<=\S) {2,}", " ", text)


def _as_quoted(unit: Unit, last: Unit | None) -> str:
    if unit.is_heading:
        return f"\n\n**{plain(unit.text).strip('# ').replace('*', '')}**"
    # Emphasis that spans sentences may have lost its other half.
    text = _compact(unit.text.replace("**", "") if unit.text.count("**") % 2 else unit.text)
    if last and (last.is_heading or last.is_row != unit.is_row):
        return f"\n\n{text.lstrip()}"
    return unit.glue + text
