"""Files and feeds to facts: `read_table` (or `table_of`), then `prepare`, then `apply`."""

from .columns import fields_of
from .formats import read_table
from .objects import table_of
from .plan import DATE_ORDERS, Plan, apply, prepare
from .table import Problem, Table

__all__ = [
    "DATE_ORDERS",
    "Plan",
    "Problem",
    "Table",
    "apply",
    "fields_of",
    "prepare",
    "read_table",
    "table_of",
]
