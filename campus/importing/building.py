"""One row's text to one record. A ValueError says why the row cannot be used."""

import re
from collections import defaultdict
from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from typing import Any

from django.core.exceptions import ValidationError

from campus.models import KINDS, Record
from corpus.language.courses import normalise_code
from corpus.language.semesters import find_term, normalise_term

from .cells import stated
from .columns import REQUIRED
from .dates import TIME_RANGE, Dates, time_of, time_range, weekdays

Cells = dict[str, str]
Fields = dict[str, Any]

UNSCHEDULED = re.compile(r"(?i)\b(?:tb[ad]|no time set|(?:by |to be )?arrange\w+|online|async\w*)\b\.?")
CODE = re.compile(r"(?:[A-Z][A-Z&/ ]{0,14} )?\d[\dA-Z.-]{0,11}(?: [A-Z]{1,2})?")
CANCELLED_TITLE = re.compile(r"(?i)^\W*cancell?ed\s*[^\w\s]+\s*|\s*[(\[–-]\s*cancell?ed\W*$")
CLOSED = re.compile(
    r"(?i)\b(?:closed|full|wait ?-?list\w*|not (?:open|available)|unavailable|stop\w*)\b"
    r"(?![ -](?:term|time|sem))"
)
YES = {"yes", "y", "true", "1", "x"}


def build(kind: str, given: Cells, dates: Dates) -> Record:
    """`given` holds a cell, perhaps empty, for each field that has a column."""
    model = KINDS[kind]
    cells = defaultdict(str, {field: stated(field, text) for field, text in given.items()})
    special = SPECIAL.get(kind, lambda cells, dates: {})(cells, dates)
    fields = {name: cells[name] for name in model.content_fields() if cells.get(name)} | special
    if absent := [name for name in REQUIRED[kind] if not re.search(r"\w", str(fields.get(name) or ""))]:
        raise ValueError(f"It has no {absent[0]}.")
    record = model(**fields)
    record.normalise()
    try:
        record.clean_fields(exclude=["source", "url"])
        record.clean()
    except ValidationError as error:
        raise ValueError(" ".join(error.messages)) from error
    return record


def _code(cells: Cells) -> str:
    code, subject = cells["code"], cells["subject"].rstrip(".") or cells["department"]
    is_prefix = code[:1].isdigit() and re.fullmatch(r"[A-Za-z&]{1,5}|[A-Z& ]{1,8}", subject)
    needs_one = cells["subject"] and re.fullmatch(r"\d{1,4}[A-Za-z]{0,2}", code)  # every subject has a 101
    code = f"{subject} {code}" if is_prefix or needs_one else code
    if code and not CODE.fullmatch(normalise_code(code)):
        raise ValueError(f"“{code[:60]}” is not a course code.")
    return code


def _term(cells: Cells) -> str:
    term = cells["term"]
    return normalise_term(term if re.search(r"\d", term) else f"{term} {cells['year']}")


def _course(cells: Cells, dates: Dates) -> Fields:
    units = "-".join(dict.fromkeys(filter(None, [cells["units"], cells["most_units"]])))
    return {"prerequisites_known": "prerequisites" in cells, "code": _code(cells), "units": units}


def _program(cells: Cells, dates: Dates) -> Fields:
    """Only a plain list is required courses. Anything with a choice in it is kept as words."""
    text = cells["required_courses"]
    items = _items(re.sub(r"(?i)\band\b", ",", text))
    codes = [item for item in items if re.fullmatch(r"(?i)(?!or )[a-z&]{0,8}[ -]?\d[\d.-]*[a-z]{0,2}", item)]
    if codes == items and len({item[0].isdigit() for item in items}) < 2:
        return {"required_courses": codes}
    return {"required_courses": [], "requirements": f"{text}\n\n{cells['requirements']}"}


def _section(cells: Cells, dates: Dates) -> Fields:
    first, last = (UNSCHEDULED.sub("", cells[name]) for name in ("start_time", "end_time"))
    days = UNSCHEDULED.sub("", f"{cells['days']} {cells['time']}")
    if meets := TIME_RANGE.search(days[:200]):
        first, last, days = meets[1], meets[2], days.replace(meets[0], " ", 1)
    fields: Fields = {"code": _code(cells), "term": _term(cells), "days": weekdays(days)}
    if first and last:
        fields["start_time"], fields["end_time"] = time_range(first, last)
    else:
        fields["start_time"], fields["end_time"] = (time_of(text) if text else None for text in (first, last))
    # "08/19-12/12" says too little unless the term gives the year, and a class can do without its dates.
    dated = re.search(r"\d{4}|[/.]\d+[/.]|-\w+-", cells["dates"]) or find_term(fields["term"])
    span = dates.span(cells["dates"], find_term(fields["term"])) if cells["dates"] and dated else (None, None)
    for name, moment in zip(("start_date", "end_date"), span, strict=True):
        fields[name] = _day(dates.moment(cells[name]) if cells[name] else moment)
    for name in ("capacity", "enrolled", "seats_open", "waitlist"):
        fields[name] = _count(name, cells[name])
    if fields["seats_open"] is None and None not in (fields["capacity"], fields["enrolled"]):
        fields["seats_open"] = max(0, fields["capacity"] - fields["enrolled"])
    closed, is_open = cells["closed"].lower(), cells["open"].lower()
    said = bool(CLOSED.search(f"{cells['status']}, {closed}, {is_open}"))
    fields["closed"] = said or closed in {*YES, "c", "w"} or is_open in ("no", "n", "false")
    fields["section"] = re.sub(r"(?i)^sec(?:tion|\.)? ", "", cells["section"])
    fields["instructor"] = f"{cells['instructor_first_name']} {cells['instructor'].replace(' (P)', '')}"
    fields["room"] = f"{cells['building']} {cells['room']}"
    return fields


def _start_and_end(cells: Cells, dates: Dates) -> tuple[date, date | None]:
    if not cells["start"]:
        raise ValueError("It has no start date.")
    term = find_term(_term(cells))
    start, end = dates.span(cells["start"], term)
    return start, dates.span(cells["end"], term)[0] if cells["end"] else end


def _academic_date(cells: Cells, dates: Dates) -> Fields:
    start, end = _start_and_end(cells, dates)
    description = cells["description"]
    if isinstance(start, datetime) and start.time() != time():
        description = f"At {start:%I:%M %p}. {description}".replace("At 0", "At ", 1)
        end = end - timedelta(seconds=1) if isinstance(end, datetime) and end > start else end
    return {"start": _day(start), "end": _day(end), "term": _term(cells), "description": description}


def _event(cells: Cells, dates: Dates) -> Fields:
    start, end = _start_and_end(cells, dates)
    first, last = cells["start_time"], cells["end_time"]
    all_day = cells["all_day"].lower() in YES or first.lower().replace("-", " ") == "all day"
    if all_day and last and end and end != start and re.match(r"12:00(:00)? ?[Aa]|0?0:00", last):
        end -= timedelta(days=1)  # Outlook ends it at the next midnight
    if not all_day:
        if hours := TIME_RANGE.fullmatch(first):
            first, last = hours.groups()
        start, end = _with_times(start, end, first, last, dates)
    if all_day := all_day or not isinstance(start, datetime):
        start, end = _midnight(start, dates), _midnight(end or start, dates) + timedelta(days=1)
        if end <= start:
            raise ValueError("It ends before it starts.")
    elif end and not isinstance(end, datetime):
        end = _midnight(end, dates) + timedelta(days=1) if end != _day(start) else None
    title = CANCELLED_TITLE.sub("", cells["title"][:1000])
    said = f"{cells['status']} {cells['cancelled']}".lower()
    cancelled = "cancel" in said or cells["cancelled"].lower() in YES or title != cells["title"][:1000]
    times = {"start": start, "end": end, "all_day": all_day}
    return {**times, "title": title, "cancelled": cancelled, "categories": _items(cells["categories"])}


def _with_times(
    start: date, end: date | None, first: str, last: str, dates: Dates
) -> tuple[date, date | None]:
    """Join the dates to times that stand in columns of their own."""
    if re.match(r"\d{4}-\d\d-|\d\d?/\d", last):
        end, last = dates.moment(last), ""
    opens, closes = time_range(first, last) if first and last else (t and time_of(t) for t in (first, last))
    if isinstance(opens, time):
        start = datetime.combine(start, opens, dates.zone)
    if isinstance(closes, time) and isinstance(start, datetime):
        overnight = end is None and closes < start.time() and closes < time(6)
        end = datetime.combine(end or start, closes, dates.zone) + timedelta(days=overnight)
    return start, end


def _place(cells: Cells, dates: Dates) -> Fields:
    """Coordinates are left to `coordinates`, which needs the whole file to tell whether they are swapped."""
    aliases = [alias for alias in _items(cells["aliases"]) if alias != cells["name"]]
    return {"aliases": aliases, "latitude": None, "longitude": None}


def _person(cells: Cells, dates: Dates) -> Fields:
    email = cells["email"].removeprefix("mailto:")
    if email and not re.fullmatch(r"[^@]+@.+", email):
        raise ValueError(f"“{email[:60]}” is not an e-mail address.")
    given = cells["name"] or cells["first_name"]
    name = given if cells["last_name"] in given and cells["name"] else f"{given} {cells['last_name']}"
    return {"name": name.strip(), "email": email, "office": f"{cells['building']} {cells['office']}"}


def _items(text: str) -> list[str]:
    return [item.strip() for item in re.split(r"[;,|\n]", text) if item.strip()]


def _count(name: str, text: str) -> int | None:
    if text and not re.fullmatch(r"-?\d{1,3}(?:[, .]?\d{3})?(?:[.,]00?)?", text):
        raise ValueError(f"Its {name.replace('_', ' ')}, “{text[:60]}”, is not a whole number.")
    return int(re.sub(r"[.,]00?$|[, .]", "", text)) if text else None


def _day(moment: date | None) -> date | None:
    return moment.date() if isinstance(moment, datetime) else moment


def _midnight(day: date, dates: Dates) -> datetime:
    return datetime.combine(day, time(), dates.zone)


SPECIAL: dict[str, Callable[[Cells, Dates], Fields]] = {
    "courses": _course,
    "programs": _program,
    "sections": _section,
    "calendar": _academic_date,
    "events": _event,
    "places": _place,
    "people": _person,
}
