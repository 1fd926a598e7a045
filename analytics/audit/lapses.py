"""The latest term or deadline that a page speaks of as present or still to come."""

import re
from calendar import monthrange
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from campus.extraction.outline import Line, Outline
from corpus.language.dates import read_days
from corpus.language.periods import Period, periods_in
from corpus.markup import split_sentences

from .claims import DEADLINE, EXAMPLE, SENTENCE_CHARS

_A_YEAR = re.compile(r"20\d\d|/\d\d\b|['’]\d\d")
# The day on which a rule began, or a page was written, does not run out.
_HISTORY = re.compile(
    r"\b(?:since|effective|as of|beginning|starting|after|prior to|or later|onwards?|updated|revised|approved"
    r"|founded|established|was|were|had|joined|class of)\b",
    re.I,
)
_TO_ACT_ON = re.compile(
    r"\$|\b(?:apply|application|regist\w+|enroll\w*|hours|fees?|rates?|costs?|dates)\b", re.I
)


class Latest(NamedTuple):
    ends: str
    """An ISO date."""
    label: str
    sentence: str
    section: str


def latest_on(page: Outline) -> Latest | None:
    """None unless the page asks something of its reader for a term or by a day, and names no later one."""
    named = [each for line in page.lines if _A_YEAR.search(line.raw) for each in _named(line)]
    to_act_on = [latest for latest, matters in named if matters]
    if not to_act_on:
        return None
    return max(to_act_on, key=lambda each: each.ends)._replace(ends=max(each.ends for each, _ in named))


def _named(line: Line) -> Iterator[tuple[Latest, bool]]:
    section = line.under[-1].text if line.under else ""
    for sentence in split_sentences(line.text):
        text = sentence[:SENTENCE_CHARS]
        if not _A_YEAR.search(text) or EXAMPLE.search(text):
            continue
        is_present, is_deadline = not _HISTORY.search(text), bool(DEADLINE.search(text))
        for day in read_days(text):
            if day.year and (when := day.in_year(day.year)):
                yield Latest(str(when), text[day.start : day.end], text, section), is_present and is_deadline
        for period in periods_in(text):
            if not period.label.isdigit():
                matters = is_present and (is_deadline or bool(_TO_ACT_ON.search(text)))
                yield Latest(str(_last_day(period)), period.label, text, section), matters


def _last_day(period: Period) -> date:
    year, month = divmod(period.last_month - 1, 12)
    return date(year, month + 1, monthrange(year, month + 1)[1])
