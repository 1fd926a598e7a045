"""Picks the runs of statements to quote, and writes each as Markdown that reads on its own."""

import re
from dataclasses import dataclass

from corpus.chunking import Unit
from corpus.markup import plain

from .statements import Statement

MOST_EXCERPTS = 3
TOTAL_CHARS = 600
# A character earns its place if it adds this much chance of holding the answer.
CHANCE_A_CHAR = 0.00022
# What a further excerpt costs the reader, in characters, beside its text.
EXCERPT_COST = 90
LONGEST_RUN = 14
LEANS_ON_LAST = re.compile(
    r"\W*(this|these|that|those|it|they|however|otherwise|if (so|not)|yes|no)\b", re.IGNORECASE
)


@dataclass(frozen=True)
class Excerpt:
    of_hit: list[Statement]
    start: int
    end: int

    @property
    def statements(self) -> list[Statement]:
        return self.of_hit[self.start : self.end]

    @property
    def chance(self) -> float:
        return sum(statement.chance for statement in self.statements)

    @property
    def size(self) -> int:
        return sum(statement.unit.size for statement in self.statements)

    def markdown(self) -> str:
        units = [statement.unit for statement in self.statements]
        body = "".join(_as_quoted(unit, units[n - 1] if n else None) for n, unit in enumerate(units)).strip()
        if units[0].table_header:
            body = f"{units[0].table_header}\n{body}"
        return body if units[0].is_heading else f"**{self._label()}**\n\n{body}"

    def _label(self) -> str:
        """The heading above says what a figure is for: which year, which students."""
        first = self.statements[0]
        label = first.unit.path[-1] if first.unit.path else first.hit.opening_section.rpartition(" > ")[2]
        return re.sub(r"([*_\[\]<`\\])", r"\\\1", label or first.hit.title)


def choose(by_hit: list[list[Statement]]) -> list[Excerpt]:
    """At most one from a hit, the likeliest first."""
    chosen: list[Excerpt] = []
    remaining, room = [of_hit for of_hit in by_hit if of_hit], TOTAL_CHARS
    while remaining and len(chosen) < MOST_EXCERPTS:
        options = [
            run
            for of_hit in remaining
            for run in _runs(of_hit)
            if run.size <= room or not chosen and run.end - run.start <= 2
        ]
        best = max(options, key=_worth, default=None)
        if best is None or (chosen and _worth(best) < CHANCE_A_CHAR * EXCERPT_COST):
            break
        remaining = [of_hit for of_hit in remaining if of_hit is not best.of_hit]
        if not any(_repeats(best, earlier) for earlier in chosen):
            chosen.append(best)
            room -= best.size
    return chosen


def _worth(excerpt: Excerpt) -> float:
    return excerpt.chance - CHANCE_A_CHAR * excerpt.size


def _runs(of_hit: list[Statement]) -> list[Excerpt]:
    units = [statement.unit for statement in of_hit]
    starts = [n for n, unit in enumerate(units) if n == 0 or not _needs_last(unit, units[n - 1])]
    ends = [n + 1 for n, unit in enumerate(units) if n + 1 == len(units) or not _needs_next(unit)]
    return [Excerpt(of_hit, start, end) for start in starts for end in ends if 0 < end - start <= LONGEST_RUN]


def _needs_last(unit: Unit, last: Unit) -> bool:
    return (
        not last.is_heading
        and bool(LEANS_ON_LAST.match(unit.text))
        and (unit.glue == " " or last.text.rstrip("* ").endswith("?"))
    )


def _needs_next(unit: Unit) -> bool:
    is_table_header = "\n" in unit.text
    return (
        (unit.is_heading and not re.search(r"\d{3}|@", unit.text))
        or is_table_header
        or unit.text.rstrip("* ").endswith((":", "?"))
    )


def _repeats(excerpt: Excerpt, earlier: Excerpt) -> bool:
    """Sites publish the same paragraph on many pages."""
    likeliest = max(excerpt.statements, key=lambda statement: statement.chance)
    text = plain(likeliest.unit.text).strip()
    return any(text == plain(statement.unit.text).strip() for statement in earlier.statements)


def _as_quoted(unit: Unit, last: Unit | None) -> str:
    if unit.is_heading:
        return f"\n\n**{plain(unit.text).strip('# ').replace('*', '')}**"
    text = unit.text if last else unit.text.lstrip()
    if unit.glue == " " and text.count("**") % 2 and last is None:
        text = text.replace("**", "")
    if last and (last.is_heading or last.is_row != unit.is_row):
        return f"\n\n{text}"
    return unit.glue + text
