"""Files and feeds to facts: `read_table` (or `table_of`), then `prepare`, then `apply`."""

from campus.models import Profile
from corpus.page import UnreadableError
from corpus.readers import MAX_FILE_BYTES, TOO_LARGE, suffix_of
from corpus.readers.text import decode

from . import ical, layouts, objects, sheets
from .columns import fields_of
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

OTHER_FORMATS = (".xls", ".ods", ".numbers", ".pdf", ".docx", ".zip", ".html", ".kml")


def read_table(kind: str, content: bytes, name: str) -> Table:
    """Read CSV, XLSX, JSON, GeoJSON or iCalendar, or raise `UnreadableError` with the cause."""
    return layouts.rearrange(kind, _read(kind, content, name))


def _read(kind: str, content: bytes, name: str) -> Table:
    suffix = suffix_of(name)
    if len(content) > MAX_FILE_BYTES:
        raise UnreadableError(TOO_LARGE)
    if not content.strip():
        raise UnreadableError("It is empty.")
    if suffix in OTHER_FORMATS:
        raise UnreadableError("Save it as CSV, XLSX, JSON, GeoJSON or iCalendar first.")
    if suffix in (".xlsx", ".csv", ".tsv"):
        return sheets.read(kind, content, name)
    text = decode(ical.refolded(content)).lstrip("\ufeff")
    opening = text.lstrip()[:15].upper()
    if opening == "BEGIN:VCALENDAR":
        if kind not in ("events", "calendar"):
            raise UnreadableError("An iCalendar file holds events or the academic calendar.")
        return ical.read(text, Profile.current().now())
    if suffix in (".ics", ".ical"):
        raise UnreadableError("It is not iCalendar: it does not start with BEGIN:VCALENDAR.")
    if suffix in (".json", ".geojson", ".jsonl") or opening.startswith(("{", "[")):
        return objects.read(text)
    return sheets.read(kind, content, name)
