"""The formats that can be imported. A new one needs a reader and a line here."""

from collections.abc import Callable
from typing import NamedTuple

from corpus.page import UnreadableError
from corpus.readers import MAX_FILE_BYTES, TOO_LARGE, suffix_of
from corpus.readers.text import decode

from . import ical, layouts, objects, sheets
from .table import Table


class Format(NamedTuple):
    name: str
    suffixes: tuple[str, ...]
    read: Callable[[str, bytes, str], Table]
    """Takes the kind of record, the content and the file's name."""
    openings: tuple[str, ...] = ()
    """How its text begins, for a file whose name does not say."""


FORMATS = [
    Format("CSV", (".csv", ".tsv"), sheets.read),
    Format("Excel", (".xlsx",), sheets.read),
    Format("JSON", (".json", ".jsonl"), objects.read, ("{", "[")),
    Format("GeoJSON", (".geojson",), objects.read),
    Format("iCalendar", (".ics", ".ical"), ical.read, ("BEGIN:VCALENDAR",)),
]
NAMES = f"{', '.join(each.name for each in FORMATS[:-1])} or {FORMATS[-1].name}"
OTHER_SUFFIXES = (".xls", ".ods", ".numbers", ".pdf", ".docx", ".zip", ".html", ".kml")


def read_table(kind: str, content: bytes, name: str) -> Table:
    """Read a file in any of the formats, or raise `UnreadableError` with the cause."""
    if len(content) > MAX_FILE_BYTES:
        raise UnreadableError(TOO_LARGE)
    if not content.strip():
        raise UnreadableError("It is empty.")
    return layouts.rearrange(kind, _format_of(content, suffix_of(name)).read(kind, content, name))


def _format_of(content: bytes, suffix: str) -> Format:
    if suffix in OTHER_SUFFIXES:
        raise UnreadableError(f"Save it as {NAMES} first.")
    if by_name := next((each for each in FORMATS if suffix in each.suffixes), None):
        return by_name
    opening = decode(content[:1000]).lstrip().upper()
    return next((each for each in FORMATS if opening.startswith(each.openings)), FORMATS[0])
