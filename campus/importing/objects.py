"""JSON and GeoJSON: each object is a row, and nested keys are columns such as `venue.name`."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import orjson

from corpus.markup import tidy
from corpus.page import UnreadableError
from corpus.readers.text import decode

from .table import Problem, Table

MAX_DEPTH = 20
MAX_COLUMNS = 2000


def read(kind: str, content: bytes, name: str) -> Table:
    text = decode(content)
    try:
        data = orjson.loads(text)
    except orjson.JSONDecodeError as error:
        try:
            data = [orjson.loads(line) for line in text.split("\n") if line.strip()]  # JSON Lines
        except orjson.JSONDecodeError:
            raise UnreadableError(f"Line {error.lineno} is not valid JSON ({error.msg}).") from error
    return table_of(_items(data))


def table_of(items: list[Any]) -> Table:
    table = Table()
    columns: dict[str, None] = {}
    for number, item in enumerate(items, 1):
        if not isinstance(item, dict):
            table.problems.append(Problem(f"Item {number}", "It is not an object with named fields."))
            continue
        if item.get("type") == "Feature":
            properties = item.get("properties")
            item = {**(properties if isinstance(properties, dict) else {}), **_centre(item.get("geometry"))}
        found: dict[str, list[str]] = {}
        for column, value in _flattened(item, "", 0):
            found.setdefault(column, []).append(value)
        table.rows.append((f"Item {number}", {c: "; ".join(filter(None, v)) for c, v in found.items()}))
        columns |= dict.fromkeys(found)
        if len(columns) > MAX_COLUMNS:
            raise UnreadableError(f"Its items have more than {MAX_COLUMNS:,} different fields.")
    table.columns = list(columns)
    return table


def _items(data: Any, depth: int = 0) -> list[Any]:
    """The list of records: the whole, the longest list in an envelope, or the values of a keyed object."""
    if not isinstance(data, dict):
        return data if isinstance(data, list) else []
    if data.get("type") == "Feature":
        return [data]
    inner = [_items(value, depth + 1) for value in data.values()] if depth < 3 else []
    if lists := [items for items in inner if items and isinstance(items[0], dict)]:
        longest = max(lists, key=len)
    else:
        longest = []
    keyed = all(isinstance(value, dict) for value in data.values())
    if keyed and (len(data) > max(len(longest), 2) or (not longest and depth == 0)):
        return [{"key": key, **value} for key, value in data.items()]
    return longest or ([data] if depth == 0 and [] not in data.values() else [])


def _flattened(value: Any, column: str, depth: int) -> Iterator[tuple[str, str]]:
    if depth > MAX_DEPTH:
        raise UnreadableError(f"It is nested more than {MAX_DEPTH} deep.")
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _flattened(inner, _column(column, key), depth + 1)
    elif isinstance(value, list) and value:
        for inner in value:
            # An inner list may mean all or any of its items, so it keeps its brackets.
            yield from _flattened(str(inner) if isinstance(inner, list) else inner, column, depth + 1)
    else:
        yield column, "" if value in (None, []) else tidy(str(value)).strip()


@lru_cache(MAX_COLUMNS)
def _column(outer: str, key: str) -> str:
    return f"{outer}.{tidy(key)}" if outer else tidy(key)


def _centre(geometry: Any) -> dict[str, float]:
    points, pending = [], [geometry]
    while pending:
        part = pending.pop()
        if isinstance(part, dict):
            pending += [part.get("coordinates"), part.get("geometries")]
        elif isinstance(part, list):
            if len(part) >= 2 and all(isinstance(number, int | float) for number in part):
                points.append(part[:2])
            else:
                pending += part
    if not points:
        return {}
    longitude, latitude = ((min(axis) + max(axis)) / 2 for axis in zip(*points, strict=True))
    return {"geometry.latitude": latitude, "geometry.longitude": longitude}
