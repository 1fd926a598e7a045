"""Runs the SQL of answers as prepared statements: planning a query takes nearly as long as running it."""

import hashlib
from collections.abc import Iterable
from typing import Any
from weakref import WeakKeyDictionary

from django.db import connection

# One plan serves every call, so it must be the one through the indexes, however small the tables were.
OPTIONS = {
    "plan_cache_mode": "force_generic_plan",
    "enable_seqscan": "off",
    "enable_sort": "off",
    "jit": "off",
}
_SET = ", ".join(f"set_config('{option}', '{to}', true)" for option, to in OPTIONS.items())
_prepared: WeakKeyDictionary[Any, set[str]] = WeakKeyDictionary()


def fetch(sql: str, *values: Any) -> list[tuple]:
    """The rows of a query whose parameters are $1, $2 and so on."""
    name = f"query_{hashlib.blake2b(sql.encode(), digest_size=8).hexdigest()}"
    with connection.cursor() as cursor:
        if name not in (names := _prepared.setdefault(connection.connection, set())):
            cursor.execute(f"PREPARE {name} AS {sql}")
            names.add(name)
        arguments = f"({', '.join(['%s'] * len(values))})" if values else ""
        cursor.execute(f"SELECT {_SET}; EXECUTE {name}{arguments}", values)
        cursor.nextset()
        return cursor.fetchall()


def array(values: Iterable[int | str]) -> str:
    """Of numbers or hashes. Several times quicker than the driver's own conversion of a list."""
    return f"{{{','.join(map(str, values))}}}"
