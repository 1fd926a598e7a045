"""Picks the runs of statements to quote, and writes each as Markdown that reads on its own."""

import re
from collections.abc import Iterator
from dataclasses import replace
from operator import itemgetter
from typing import NamedTuple

from django.utils import timezone

from corpus.chunking import Unit
from corpus.language import facts
from corpus.language.facts import Fact
from corpus.language.periods import Period, month_of, periods_in
from corpus.markup import plain
from corpus.scope import Scope, audiences_of
from corpus.search import Hit
from corpus.search.needs import Met
from corpus.search.query import Query

from .statements import BOLD_LABEL, Statement

# For a single fact, and for steps, a list or an explanation.
BRIEF_CHARS, FULL_CHARS = 620, 1000
LONGEST_RUN = 24
# A character earns its place if it adds this much chance of holding the hit's answer.
CHANCE_A_CHAR = 0.0001
# What going on under another heading must add.
A_SECTION = 0.08
# The rows around the right one each have a little chance, which must not add up to a long table.
A_ROW = 0.015
# A newer figure displaces an older one if it is this likely beside the likeliest.
RIVAL_SHARE = 0.08
# A bold label, or a list item's number, alone on a line.
LABEL = re.compile(rf"{BOLD_LABEL.pattern}|\W*\d{{1,2}}[).]+\W*")
TANGLED_EMPHASIS = re.compile(r"(?P<between_words>(?<=[a-z])\*{6}(?=[A-Z]))|\*{6}")
SUB_ITEM = re.compile(r" {2,}[*+-] ")
LEANS_ON_LAST = re.compile(
    r"\W*(the|this|these|that|those|it|they|however|otherwise|if (so|not)|yes|no)\b", re.IGNORECASE
)


class Excerpt(NamedTuple):
    statements: list[Statement]
    chance: float

    @property
    def hit(self) -> Hit:
        return self.statements[0].hit

    @property
    def scope(self) -> Scope:
        """The hit's, narrowed to what is quoted."""
        dated = (s for s in sorted(self.statements, key=lambda s: -s.chance) if s.periods and _is_timely(s))
        periods = next((statement.periods for statement in dated), ())
        audiences = audiences_of(self.hit.key, self.likeliest.headings)
        return replace(self.hit.scope, audiences=audiences, period=max(periods, default=None))

    @property
    def rows(self) -> int:
        return sum(statement.unit.is_row for statement in self.statements)

    @property
    def met(self) -> Met:
        return frozenset().union(*(statement.met for statement in self.statements))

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


def choose(by_hit: list[list[Statement]], query: Query, *, brief: bool = False) -> list[Excerpt]:
    """The best run of each hit."""
    room = BRIEF_CHARS if brief or query.asks else FULL_CHARS
    current = (_without_outdated(of_hit, query) for of_hit in by_hit)
    best = (max(_runs(of_hit, room), key=itemgetter(0), default=None) for of_hit in current)
    return [run[1] for run in best if run]


def _is_timely(statement: Statement) -> bool:
    """A rule may say since when it holds. Only a sum or a date, or a heading, belongs to its year."""
    return not periods_in(statement.text) or bool(facts.held(statement.text) & (Fact.MONEY | Fact.DATE))


def _without_outdated(of_hit: list[Statement], query: Query) -> list[Statement]:
    """An older term's figure is never quoted beside a newer one."""
    dated = [s for s in of_hit if s.periods and facts.held(s.text) & (Fact.MONEY | Fact.DATE)]
    if query.periods or not dated:
        return of_hit
    likeliest = max(statement.chance for statement in dated)
    newest = max(max(s.periods) for s in dated if s.chance >= RIVAL_SHARE * likeliest)
    return [s for s in of_hit if not (s.periods and _is_timely(s) and _is_before(max(s.periods), newest))]


def _is_before(period: Period, newer: Period) -> bool:
    """Over, and of an earlier academic year."""
    is_over = period.years_before(month_of(timezone.now().date())) > 0
    return is_over and period.academic_year < newer.academic_year


def _runs(of_hit: list[Statement], room: int) -> Iterator[tuple[float, Excerpt]]:
    """Each run that fits and reads on its own, after its worth."""
    units, whole = [statement.unit for statement in of_hit], sum(statement.chance for statement in of_hit)
    sizes = [len(_compact(unit.text)) + len(unit.glue) for unit in units]
    can_end = [not _needs_next(unit) for unit in units]
    for start, first in enumerate(units):
        if len(units) > 1 and _needs_last(first, units[start - 1] if start else None):
            continue
        chance, rows, sections = 0.0, 0, 0
        size = 0 if first.is_heading else len(of_hit[start].heading + _compact(first.table_header))
        for last in range(start, min(start + LONGEST_RUN, len(units))):
            chance, size, rows = chance + of_hit[last].chance, size + sizes[last], rows + units[last].is_row
            if last > start:
                if size > room:
                    break
                sections += of_hit[last].opens_a_section > of_hit[last - 1].opens_a_section
            if can_end[last] or (last + 1 == len(units) and not any(can_end)):
                worth = chance / whole - CHANCE_A_CHAR * size - A_SECTION * sections - A_ROW * rows
                yield worth, Excerpt(of_hit[start : last + 1], chance)


def _needs_last(unit: Unit, last: Unit | None) -> bool:
    is_fragment = unit.text[0].islower() and "@" not in unit.text
    if SUB_ITEM.match(unit.text) and last and not last.is_heading:
        return True
    if not last or last.is_heading:
        return is_fragment and not last and not unit.is_row
    continues = unit.glue == " " or last.text.rstrip("* ").endswith("?")
    return is_fragment or (continues and bool(LEANS_ON_LAST.match(unit.text)))


def _needs_next(unit: Unit) -> bool:
    is_table_header = "\n" in unit.text
    is_label = unit.is_heading or bool(LABEL.fullmatch(unit.text))
    is_bare_heading = is_label and not re.search(r"\d{3}[-. ]\d{4}|[@$]", unit.text)
    return is_bare_heading or is_table_header or unit.text.rstrip("* ").endswith((":", "?"))


def is_older(excerpt: Excerpt, other: Excerpt) -> bool:
    ours, theirs = excerpt.scope.period, other.scope.period
    return bool(ours and theirs and _is_before(ours, theirs))


def is_redundant(excerpt: Excerpt, first: Excerpt) -> bool:
    """The same paragraph, which sites publish on many pages, or an older term's."""
    if is_older(excerpt, first) or is_older(first, excerpt):
        return True
    return any(excerpt.likeliest.text == statement.text for statement in first.statements)


def _compact(text: str) -> str:
    return re.sub(r"(?<=\S) {2,}", " ", text) if "  " in text else text


def _as_quoted(unit: Unit, last: Unit | None) -> str:
    if unit.is_heading:
        return f"\n\n**{plain(unit.text).strip('# ').replace('*', '')}**"
    text = TANGLED_EMPHASIS.sub(lambda marks: " " if marks["between_words"] else "", unit.text)
    # Emphasis that spans sentences may have lost its other half.
    text = _compact(text.replace("**", "") if text.count("**") % 2 else text)
    if last and (last.is_heading or last.is_row != unit.is_row):
        return f"\n\n{text.lstrip()}"
    return unit.glue + text
