"""Layouts that registrars use, rearranged so that each row is a record and each column a field."""

import re
from collections.abc import Callable

from corpus.language.semesters import find_term, normalise_term
from corpus.page import UnreadableError

from .building import YES
from .columns import recognise, squeezed
from .dates import DAY
from .entries import CODE_AND_TITLE
from .table import MAX_ROWS, TOO_MANY_ROWS, Table

CODE_AND_SECTION = re.compile(r"([A-Za-z&]{2,8}[ *-]\d{2,5}[A-Za-z]{0,2})[*-](\w{1,4})(?: [-–] .+)?")
DAYS_TIME_AND_ROOM = re.compile(r"([^|]+\|[^|]+)\|([^|]*)")
TAKEN_OF = re.compile(r"(\d+) ?(?:/|of) ?(\d+)")
PAIR = re.compile(r"\(?(-?\d+\.\d+), ?(-?\d+\.\d+)\)?")
# For each kind: the usual names of a column that holds two fields, its form, and the fields' new columns.
TWO_IN_ONE = {
    "courses": [("course coursename coursetitle title name", CODE_AND_TITLE, ("Code", "Title"))],
    "sections": [
        ("course courselisting class", CODE_AND_TITLE, ("Code", "Title")),
        ("section sectionname coursesection course class", CODE_AND_SECTION, ("Code", "Section")),
        ("meetingpatterns meetingpattern", DAYS_TIME_AND_ROOM, ("Time", "Room")),
        ("enrolledcapacity enrolled enrollment", TAKEN_OF, ("Enrolled", "Capacity")),
    ],
    "places": [("coordinates latlong latlng latlon gps location", PAIR, ("Latitude", "Longitude"))],
}
OF_THE_CLASS = ("code", "subject", "term", "year", "section", "class_number", "title", "units", "status")


def rearrange(kind: str, table: Table) -> Table:
    for names, form, halves in TWO_IN_ONE.get(kind, ()):
        for column in [column for column in table.columns if squeezed(column) in names.split()]:
            _split(table, column, form, halves)
    for step in STEPS.get(kind, ()):
        step(table)
    return table


def _split(table: Table, column: str, form: re.Pattern[str], halves: tuple[str, str]) -> None:
    values = table.values(column)
    if 2 * sum(bool(form.fullmatch(value)) for value in values) <= len(values):
        return
    table.columns.remove(column)
    new = [half for half in halves if squeezed(half) not in map(squeezed, table.columns)]
    for _, cells in table.rows:
        whole = cells.pop(column, "")
        parts = found.groups() if (found := form.fullmatch(whole)) else (whole, "")
        cells.update({half: part.strip() for half, part in zip(halves, parts, strict=True) if half in new})
    table.columns += new


def _weekday_columns(table: Table) -> None:
    """A column for each weekday, ticked or holding the day's letter."""
    names = {column: re.sub(r"(?i).*\.|[ _](ind|cde|flag)$", "", column) for column in table.columns}
    letters = {column: day.lastgroup or "" for column, name in names.items() if (day := DAY.fullmatch(name))}
    if len(set(letters.values())) < 5 or "days" in recognise("sections", table, {}):
        return
    for _, cells in table.rows:
        ticks = ((letter, cells.get(column, "").lower()) for column, letter in letters.items())
        cells["Days"] = " ".join(letter for letter, tick in ticks if tick in YES or tick == letter.lower())
    table.columns = [column for column in table.columns if column not in letters] + ["Days"]


def _further_meetings(table: Table) -> None:
    """A row with days and nothing to say which class it is of belongs to the class above."""
    mapping = recognise("sections", table, {})
    naming = [mapping[field] for field in OF_THE_CLASS if field in mapping]
    own = [mapping[field] for field in ("code", "section", "class_number", "title") if field in mapping]
    above: dict[str, str] = {}
    for _, cells in table.rows:
        if cells.get(mapping.get("days", "")) and not any(map(cells.get, own)):
            cells.update({column: above.get(column, "") for column in naming})
        above = cells


def _term_columns(table: Table) -> None:
    """A column of dates for each term."""
    terms = [column for column in table.columns if find_term(column)]
    if not terms or "start" in recognise("calendar", table, {}):
        return
    if len(terms) * len(table.rows) > MAX_ROWS:
        raise UnreadableError(TOO_MANY_ROWS)
    table.columns = [column for column in table.columns if column not in terms]
    table.rows = [
        (where, {c: cells.get(c, "") for c in table.columns} | {"Term": term, "Date": cells[term]})
        for where, cells in table.rows
        for term in terms
        if cells.get(term)
    ]
    table.columns += ["Term", "Date"]


def _term_headings(table: Table) -> None:
    """A row that holds only a term's name heads the rows below it."""
    if "term" in recognise("calendar", table, {}):
        return
    rows, term = [], ""
    for where, cells in table.rows:
        filled = [cell for cell in cells.values() if cell]
        if len(filled) == 1 and normalise_term(filled[0]) == find_term(filled[0]):
            term = filled[0]
        else:
            rows.append((where, cells | {"Term": term}))
    if term:
        table.rows, table.columns = rows, [*table.columns, "Term"]


STEPS: dict[str, list[Callable[[Table], None]]] = {
    "sections": [_weekday_columns, _further_meetings],
    "calendar": [_term_columns, _term_headings],
}
