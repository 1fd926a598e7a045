"""The rows of a calendar, each dated by the term and the year in the headings above it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from itertools import accumulate

from corpus.language import semesters
from corpus.language.dates import MONTH
from corpus.language.semesters import SEASONS, academic_years, find_term

from .dates import WEEKDAY, Printed, final_month_of, month_number, printed
from .outline import Line, Outline, squeezed

SEASON = re.compile(rf"\b({semesters.SEASON})\b", re.IGNORECASE)
YEAR = re.compile(r"\b20\d\d\b")
PART_OF_TERM = re.compile(
    r"\bsessions?\b|\bweeks?\b|\bhalf\b|1/2|\bmini|\bmodule|\bblock\b|intersession", re.I
)
SIDE_COLUMN = re.compile(r"(days?|weekday|day of (the )?week|time|notes?|comments?)\W*", re.IGNORECASE)
SHORT_WEEKDAYS = re.compile(r"(?:(?:M|Tu?|W|Th|R|F|Sa?|Su)\b[ &,–-]*)+")
DATE_FIRST = re.compile(rf"(.{{0,12}}?{MONTH}.{{2,40}}?)(?::| [-–—|])\s+(.+)", re.IGNORECASE)
DATE_LAST = re.compile(rf"(.+?)(?::| [-–—|]|\.{{3,}})\s*(.{{0,12}}?{MONTH}.{{2,40}})", re.IGNORECASE)
NAME_CHARS = 250


@dataclass(frozen=True)
class When:
    """What the headings so far say about the rows below them."""

    term: str = ""
    final_month: int | None = None
    academic_year: int = 0
    part: str = ""
    month: int = 0


def dated_rows(page: Outline) -> Iterator[dict]:
    day_first = bool(re.search(r"(?<![\d/])(1[3-9]|2\d|3[01])/(0?[1-9]|1[0-2])\b", page.markdown))
    when = _after(When(), page.title, is_heading=False)
    header: list[str] = []
    table, in_header = 0, False
    for line in page.lines:
        if line.table != table:
            header, table, in_header = [], line.table, True
        cells = [squeezed(cell) for cell in line.cells] or _as_cells(line)
        if len(cells) > 1 and (month := month_number(cells[0])):
            when, cells = replace(when, month=month), ["", *cells[1:]]
        dates = {
            n: d
            for n, cell in enumerate(cells)
            if (d := printed(cell, month=when.month, day_first=day_first))
        }
        if dates:
            yield from _entries(cells, dates, header, when)
            in_header = False
        elif len(set(cells) - {""}) > 1:
            header = _stacked(header, cells) if in_header else header
        else:
            when = _heeding(when, line, next(filter(None, cells), line.text))


def _stacked(above: list[str], cells: list[str]) -> list[str]:
    """A second header row under the first, whose cells may each span several columns."""
    if len(above) != len(cells):
        return cells
    spread: Iterator[str] = accumulate(above, lambda left, cell: str(cell or left))
    return [f"{top} {cell}".strip() for top, cell in zip(spread, cells, strict=True)]


def _as_cells(line: Line) -> list[str]:
    """A line such as "August 20: Classes begin" as the row that it stands for."""
    if line.level or len(line.text) > NAME_CHARS:
        return []
    for pattern, date_group in ((DATE_FIRST, 1), (DATE_LAST, 2)):
        if (found := pattern.fullmatch(line.text)) and printed(found[date_group]):
            return [found[1], found[2]]
    return []


def _heeding(when: When, line: Line, text: str) -> When:
    if month := month_number(text):
        year = YEAR.search(text)
        return replace(when, month=month, final_month=int(year[0]) * 12 + 12 if year else when.final_month)
    if line.level:
        return _after(when, text, is_heading=True)
    # A caption may open a term. A row or a note that merely speaks of one does not.
    opens = (SEASON.match(text) and (find_term(text) or len(text.split()) <= 2)) or academic_years(text[:11])
    return _after(when, text, is_heading=True) if opens and len(text) < 100 and not line.bullet else when


def _after(when: When, text: str, *, is_heading: bool) -> When:
    seasons, academic_year = SEASON.findall(text), next(iter(academic_years(text)), 0)
    term = "" if academic_year or len(seasons) > 1 else find_term(text)
    if not term and len(seasons) == 1:
        term = _term_within(seasons[0], academic_year or when.academic_year, when.term)
    part = _part(text) if is_heading and PART_OF_TERM.search(text) else ""
    if term:
        return When(term, final_month_of(term), academic_year or when.academic_year, part)
    if academic_year:
        return When(final_month=(academic_year + 1) * 12 + 7, academic_year=academic_year)
    if seasons:
        return When(academic_year=when.academic_year)
    if (year := YEAR.search(text)) and not part:
        return When(final_month=int(year[0]) * 12 + 12)
    return replace(when, part=part, month=0)


def _term_within(season: str, academic_year: int, previous_term: str) -> str:
    """Summer opens the academic year on some campuses and closes it on others, which the order shows."""
    season = SEASONS[season.lower()]
    opens = season == "Fall" or (season == "Summer" and not previous_term)
    return f"{season} {academic_year + (not opens)}" if academic_year else ""


def _part(text: str) -> str:
    """ "Summer 2026 Sessions 10-Week Session" as "10-Week Session"."""
    rest = re.sub(rf"(?i){SEASON.pattern}( \d{{4}}\b( sessions?(?= \d)| semester|$)?)?", "", text)
    rest = squeezed(YEAR.sub("", rest)).strip(" :,-–()")
    return "" if rest.lower() in ("session", "sessions", "semester", "quarter", "term") else rest[:80]


def _entries(cells: list[str], dates: dict[int, Printed], header: list[str], when: When) -> Iterator[dict]:
    header = header if len(header) == len(cells) else [""] * len(cells)
    words = [c for n, c in enumerate(cells) if n not in dates and not SIDE_COLUMN.fullmatch(header[n])]
    name = next((cell for cell in words if _is_a_name(cell)), "").rstrip("*†¹²³ ")
    weekdays = next((cell for cell in cells if cell and WEEKDAY.fullmatch(cell)), "")
    if not name:
        return
    by_term: dict[str, dict[str, tuple[date, date]]] = {}
    for n, day in dates.items():
        column = _after(when, header[n], is_heading=False) if SEASON.search(header[n]) else when
        if weekdays and len(dates) == 1:
            day = printed(f"{weekdays} {cells[n]}", month=when.month) or day
        if span := day.in_twelve_months_to(column.final_month):
            by_term.setdefault(column.term, {})[_part(header[n]) if len(header) > 2 else ""] = span
    sessions = sum(bool(PART_OF_TERM.search(column)) for column in header[1:])
    for term, spans in by_term.items():
        for label, (start, end) in _by_session(spans, sessions).items():
            session = ", ".join(filter(None, [when.part, label]))
            yield {
                "term": term,
                "session": session,
                "name": name,
                "start": start,
                "end": end != start and end,
            }


def _by_session(spans: dict[str, tuple[date, date]], sessions: int) -> dict[str, tuple[date, date]]:
    """One entry where a row gives one date for all, or a start and an end; else one for each column."""
    values = list(spans.values())
    if len(set(values)) == 1 and (len(values) >= sessions or sessions < 2):
        return {"": values[0]}
    if re.fullmatch(r"(?i)(start|begin|from)[\w ]*\|(end|to|until)[\w ]*", "|".join(spans)):
        return {"": (values[0][0], values[1][1])} if values[0][0] <= values[1][1] else {}
    return {label: span for label, span in spans.items() if label}


def _is_a_name(cell: str) -> bool:
    rest = re.sub(r"(?i)\b(to|and)\b", "", WEEKDAY.sub("", cell))
    return (
        len(cell) <= NAME_CHARS
        and bool(re.search(r"[^\W\d]{3}", rest))
        and not SHORT_WEEKDAYS.fullmatch(cell)
    )
