"""A table becomes a plan, which can be previewed and then applied."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any
from zoneinfo import ZoneInfo

from campus import store
from campus.models import KINDS, Profile, Record, Source
from campus.models.records import folded
from corpus.language.courses import normalise_code
from corpus.lifecycle import retire_starter_pages
from corpus.page import UnreadableError

from . import coordinates
from .building import YES, build
from .cells import PLACEHOLDER
from .columns import REQUIRED, fields_of, recognise, squeezed
from .dates import Dates, is_day_first
from .entries import one_row_a_course
from .table import MAX_ROWS, TOO_MANY_ROWS, Problem, Table

DATE_ORDERS = ("month-first", "day-first")
CANCELLED = re.compile(r"(?i)cancel\w*(?: section)?|x")
MORE_THAN_A_TRIAL = 50  # records, after which the starter pages are retired
DATE_FIELDS = ("start", "end", "start_date", "end_date", "dates")


@dataclass
class Plan:
    kind: str
    mapping: dict[str, str]
    records: list[Record] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    refusal: str = ""
    """Why the plan must not be applied, if so."""


def prepare(kind: str, table: Table, mapping: dict[str, str] | None = None, date_order: str = "") -> Plan:
    """`mapping` gives the column of any field whose column has no usual name."""
    plan = Plan(kind, {}, problems=list(table.problems), notes=list(table.notes))
    zone = Profile.current().zone
    try:
        if not table.rows or len(table.rows) > MAX_ROWS:
            raise ValueError(TOO_MANY_ROWS if table.rows else "It has no rows that can be read.")
        plan.mapping = recognise(kind, table, _chosen(kind, table, mapping or {}))
        _check_required(plan, table)
        rows = [(where, {f: row.get(c, "") for f, c in plan.mapping.items()}) for where, row in table.rows]
        if kind == "courses":
            rows = [(where, each) for where, cells in rows for each in one_row_a_course(cells)]
        dated = ((where, cells[f]) for where, cells in rows for f in DATE_FIELDS if f in cells)
        dates = Dates(zone, date_order == "day-first" if date_order else is_day_first(dated))
    except ValueError as error:
        plan.refusal = str(error)
        return plan
    _build_all(plan, rows, dates)
    plan.notes = list(dict.fromkeys(plan.notes))  # a series has one line for all its rows
    plan.problems.sort(key=lambda problem: (len(problem.where), problem.where))
    if len(plan.problems) > len(plan.records):
        plan.refusal = f"Most of its rows cannot be read. {plan.problems[0]}"
    return plan


def apply(
    plan: Plan, source: Source, *, rest: Sequence[Record] = (), dry_run: bool = False, by: str = ""
) -> store.Changes:
    """Replace the source's records with the plan's and `rest`. One that a bad row names is kept as it was."""
    if plan.refusal:
        raise UnreadableError(plan.refusal)
    named = {folded(normalise_code(cell)) for problem in plan.problems for cell in problem.cells if cell}

    def is_named(record: Record) -> bool:
        return folded(normalise_code(getattr(record, REQUIRED[record.kind][0]))) in named

    changes = store.replace(source, [*plan.records, *rest], keep=is_named, dry_run=dry_run, by=by)
    if changes.saved and len(plan.records) >= MORE_THAN_A_TRIAL and retire_starter_pages():
        changes.saved.retired_starter_pages = True
        changes.saved.save(update_fields=["retired_starter_pages"])
    return changes


def _chosen(kind: str, table: Table, mapping: dict[str, str]) -> dict[str, str]:
    columns = {squeezed(column): column for column in table.columns}
    for name, column in mapping.items():
        if name not in fields_of(kind):
            raise ValueError(f"There is no field “{name}”. The fields are {', '.join(fields_of(kind))}.")
        if column and squeezed(column) not in columns:
            raise ValueError(f"There is no column “{column}”. {_columns(table)}")
    return {f: c if c in ("", *table.columns) else columns[squeezed(c)] for f, c in mapping.items()}


def _check_required(plan: Plan, table: Table) -> None:
    for name in REQUIRED[plan.kind]:
        if name not in plan.mapping and "last_name" not in plan.mapping:
            what = KINDS[plan.kind]._meta.verbose_name
            raise ValueError(f"No column holds each {what}'s {name}: map one to “{name}”. {_columns(table)}")


def _columns(table: Table) -> str:
    return f"The columns are {', '.join(column[:40] for column in table.columns[:40])}."


def _build_all(plan: Plan, rows: list[tuple[str, dict[str, str]]], dates: Dates) -> None:
    located: list[tuple[Record, coordinates.Point]] = []
    for where, cells in rows:
        if reason := _why_skipped(plan.kind, cells):
            plan.notes.append(f"{where} is {reason} and was skipped.")
            continue
        try:
            record = build(plan.kind, cells, dates)
            given = [cells.get(axis, "") for axis in ("latitude", "longitude")]
            if point := coordinates.point_of(
                *("" if PLACEHOLDER.fullmatch(text) else text for text in given)
            ):
                located.append((record, point))
        except ValueError as error:
            with_subject = f"{cells.get('subject', '')} {cells.get('code', '')}"
            plan.problems.append(Problem(where, str(error), (*cells.values(), with_subject)))
        else:
            plan.records.append(record)
    _locate(plan, located, dates.zone)
    if plan.kind == "programs":
        plan.records = _joined_programs(plan.records)


def _why_skipped(kind: str, cells: dict[str, str]) -> str:
    if cells.get("private", "").lower() in {*YES, "private", "confidential", "personal"}:
        return "private"
    statuses = (
        cells.get("status", ""),
        cells.get("closed", "").lower().removeprefix("x"),
        cells.get("cancelled", ""),
    )
    cancelled = any(map(CANCELLED.fullmatch, statuses)) or cells.get("cancelled", "").lower() in YES
    # A cancelled event is kept and marked, for those who meant to go.
    return {"sections": "a cancelled class", "calendar": "cancelled"}.get(kind, "") if cancelled else ""


def _locate(plan: Plan, located: list[tuple[Any, coordinates.Point]], zone: ZoneInfo) -> None:
    points = coordinates.straightened([point for _, point in located], zone)
    swapped = 0
    for (place, given), point in zip(located, points, strict=True):
        place.latitude, place.longitude = (round(degrees, 6) for degrees in point)
        swapped += point != given
    if swapped:
        plan.notes.append(
            f"Latitude and longitude were swapped in {swapped} of the rows, and were put right."
        )


def _joined_programs(programs: list[Any]) -> list[Record]:
    """A sheet may give a programme one row for each of its courses."""
    joined: dict[str, Any] = {}
    for program in programs:
        first = joined.setdefault(program.identity(), program)
        if first is not program:
            first.required_courses += program.required_courses
            if program.requirements not in first.requirements:
                first.requirements += f"\n\n{program.requirements}"
    return list(joined.values())
