"""Finds the deadlines in a passage that have certainly passed."""

import re
from collections.abc import Iterator
from datetime import date

from corpus.language.dates import Day, read_days
from corpus.language.mentions.base import tidy
from corpus.language.semesters import TERM, YEARS, printed_terms, years_of

_DEADLINE = re.compile(
    r"\b(?:deadlines?|due(?! to)|last day (?:to|for)|(?:no|not) later than|closes?|cut-?off|expires?"
    r"|(?:apply|submit\w*|regist\w+|pay|paid|file[ds]?|received?|respond|accept\w*|complete\w*|postmarked"
    r"|rsvp)"
    r"\b[^.\n]{0,80}\b(?:by|before|until|through)|(?:application|filing|registration) (?:period|window)"
    r"|fechas? limites?|plazo|a mas tardar|ultimo dia para|vence)\b",
    re.I,
)
_NOT_A_DEADLINE = re.compile(
    r"\b(?:updated|revised|posted|published|effective|as of|since|opens?|opened|begins?|starts?|born"
    r"|(?:extended|moved|changed) from)\b[^.|~\d]{0,20}$",
    re.I,
)
_YEARLY = re.compile(r"\b(?:(?:each|every|cada) (?:year|ano)|annually)\b", re.I)
_AHEAD_OF_TERM = re.compile(r"appl(?:y|ic)|admi[st]|fafsa|financial aid|scholarship|priority|solicitud", re.I)
_SENTENCE_END = re.compile(r"(?<=[a-z]{5}[.!?]) (?=[A-Z])|(?<=\d[.!?]) (?=[A-Z])|; ")
_NEAR = 300  # characters of a sentence before a date that are searched for its term


def passed(text: str, today: date) -> list[date]:
    """Deadlines before today, in order. One whose year the text does not settle is left out."""
    text = tidy(text)
    ahead = bool(_AHEAD_OF_TERM.search(text))
    found = set()
    for sentence, headings, listed in _sentences(text):
        if not (listed or _DEADLINE.search(sentence)):
            continue
        yearly = _YEARLY.search(sentence)
        for day in read_days(sentence):
            before = sentence[max(0, day.start - _NEAR) : day.start]
            if day.opens_range or _NOT_A_DEADLINE.search(before) or (yearly and not day.year):
                continue
            places = [before, sentence[day.end : day.end + _NEAR], *headings]
            if (certain := _dated(day, places, ahead)) and certain < today:
                found.add(certain)
    return sorted(found)


def _sentences(text: str) -> Iterator[tuple[str, list[str], bool]]:
    """Each sentence or cell, the headings over it (nearest first), and whether they announce deadlines."""
    headings: dict[int, str] = {}
    header: list[str] = []
    for number, line in enumerate(filter(str.strip, text.splitlines())):
        line = line.strip()
        over = [headings[level] for level in sorted(headings, reverse=True)]
        if "|" in line:
            row = [cell.strip() for cell in line.strip("|").split("|")]
            header = header or row
            names = " ".join(cell for cell in row if not read_days(cell))[:_NEAR]
            for index, cell in enumerate(row):
                column = header[index][:_NEAR] if index < len(header) else ""
                if not _NOT_A_DEADLINE.search(column):
                    yield cell, [names, column, *over], bool(_DEADLINE.search(f"{names} | {column}"))
            continue
        header = []
        only_a_date = len(line) < 40 and bool(over and _DEADLINE.search(over[0]))
        for sentence in _SENTENCE_END.split(line):
            yield sentence, over, only_a_date
        is_label = len(line) < 80 and (number == 0 or line.endswith(":") or TERM.match(line))
        if line.startswith("#") or (is_label and not read_days(line)):
            level = min(len(line) - len(line.lstrip("#")), 6) or (7 if number else 0)
            headings = {above: name for above, name in headings.items() if above < level}
            headings[level] = line[:_NEAR]


def _dated(day: Day, places: list[str], ahead: bool) -> date | None:
    years = (
        {day.year} if day.year else next(filter(None, (_years(day, each, ahead) for each in places)), set())
    )
    dates = [found for year in years if (found := day.in_year(year))]
    if not day.year and day.weekday is not None:
        dates = [found for found in dates if found.weekday() == day.weekday]
    return dates[0] if len(dates) == 1 else None


def _years(day: Day, place: str, ahead: bool) -> set[int]:
    """Every year in which the date could fall, given the terms and years that this place names."""
    years: set[int] = set()
    for term in printed_terms(place):
        years |= {term.year + shift for shift in _shifts(term.season, day.month, ahead)}
    if years:
        return years
    for found in YEARS.finditer(place):
        span = years_of(found)
        if len(span) == 2:
            years |= (
                {span[0] - 1, *span} if ahead else set(span) if 6 <= day.month <= 8 else {span[day.month < 6]}
            )
        elif place.startswith("#") and not re.search(r"(?:[A-Z]{2}|[Rr]oom|of) $", place[: found.start()]):
            years |= {span[0] - 1, span[0]} if ahead and day.month >= 8 else {span[0]}
    return years


def _shifts(season: str, month: int, ahead: bool) -> tuple[int, ...]:
    """Years from the term's own. Applications for a fall term close as early as the October before."""
    if season == "Fall":
        return (0, 1) if month == 1 else (-1, 0) if ahead and month >= 10 else (0,)
    if season == "Winter":
        return (0,) if month <= 3 else (-1, 0)
    last_month = 6 if season == "Spring" else 8
    return (0,) if month <= last_month else (-1,) if month >= last_month + 2 else (-1, 0)
