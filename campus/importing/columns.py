"""Which column of a table holds which field."""

import re
from functools import lru_cache

from .dates import CLOCK, NUMERIC, YEAR_FIRST
from .entries import CODES
from .table import Table
from .usual_names import USUAL_NAMES

REQUIRED = {
    "courses": ["code"],
    "programs": ["name"],
    "sections": ["code"],
    "calendar": ["name", "start"],
    "events": ["title", "start"],
    "places": ["name"],
    "people": ["name"],
    "aid": ["name"],
}


def fields_of(kind: str) -> list[str]:
    return list(USUAL_NAMES[kind])


def squeezed(name: str) -> str:
    """`Class Nbr.`, `class_nbr` and `ClassNbr` are one name."""
    return re.sub(r"[\W_]+", "", name.casefold().replace("#", "number").replace("(s)", "s"))


@lru_cache
def names_of(kind: str) -> frozenset[str]:
    return frozenset(squeezed(name) for names in USUAL_NAMES[kind].values() for name in names.split(","))


def recognise(kind: str, table: Table, chosen: dict[str, str]) -> dict[str, str]:
    """The column for each field: the one chosen (empty for none), or else the first with a usual name."""
    mapping = dict(chosen)
    # An API often wraps each item in one object, which makes every column "event.something".
    wrapped = len({column.partition(".")[0] for column in table.columns}) == 1
    columns: dict[str, str] = {}
    for column in table.columns:
        bare = column.partition(".")[2] if wrapped else column.removeprefix("attributes.")
        columns.setdefault(squeezed(bare or column), column)
    for column in table.columns:  # "Description (plain text)"
        columns.setdefault(squeezed(re.sub(r" ?[(（][^()（）]*[)）]$", "", column)), column)
    for field, names in USUAL_NAMES[kind].items():
        if field not in mapping:
            usual = filter(None, (columns.get(squeezed(name)) for name in names.split(",")))
            free = [column for column in usual if column not in mapping.values()]
            fitting = [column for column in free if _fits(field, table.values(column))]
            mapping[field] = next(
                iter(fitting or ([column for column in free if not table.values(column)])), ""
            )
    return {field: mapping[field] for field in USUAL_NAMES[kind] if mapping[field]}


def _fits(field: str, values: list[str]) -> bool:
    if field == "code":
        return 2 * sum(_may_be_a_code(value) for value in values) >= len(values) > 0
    if field == "closed":  # "Availability" may count seats
        return any(not value.isdigit() for value in values)
    # A column called "Start" holds dates in one file and times in another.
    if field in ("start", "end"):
        return not all(CLOCK.fullmatch(value) for value in values)
    if field in ("start_time", "end_time"):
        return not all(YEAR_FIRST.fullmatch(value) or NUMERIC.fullmatch(value) for value in values)
    return bool(values)


def _may_be_a_code(value: str) -> bool:
    return any(map(str.isdigit, value)) and (len(value) <= 20 or bool(CODES.fullmatch(value)))
