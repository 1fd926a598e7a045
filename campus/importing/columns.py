"""The fields of each kind, and the column names that they usually go by."""

import re
from functools import lru_cache

from .dates import CLOCK, NUMERIC, YEAR_FIRST
from .table import Table

_URL = "url, link, website, web page, href, more info, permalink, source url"
_DESCRIPTION = "description, desc, descr, details, about, overview, notes, note, comments"
_DEPARTMENT = "department, dept, department name, college, school, division"
_UNITS = "units, credits, credit hours, credit, unit, credit units, semester hours, hours, cr, hrs"
_CODE = (
    "code, course code, course number, course no, course num, catalog number, catalog nbr, catalog no, "
    "course id, course, number, class, class title, course name, catalog, crse, id, key"
)
_SUBJECT = "subject code, subject, subj, prefix, course prefix, course subject, subject area"
_COURSE_TITLE = "title, course title, course name, name, class title, class name, long title, course"
_TERM = "term, semester, quarter, term name, academic term, schedule title"

# Earlier fields choose first, and earlier names win.
USUAL_NAMES: dict[str, dict[str, str]] = {
    "courses": {
        "code": _CODE,
        "subject": _SUBJECT,
        "title": _COURSE_TITLE,
        "units": _UNITS,
        "department": _DEPARTMENT,
        "description": f"course description, catalog description, {_DESCRIPTION}, summary",
        "prerequisites": "prerequisites, prerequisite, prereqs, prereq, prerequisite text, requisites, "
        "enrollment requirements, requirements",
        "corequisites": "corequisites, corequisite, coreqs, coreq",
        "url": _URL,
    },
    "programs": {
        "name": "name, program, programme, program name, programme name, major, title, program title, key",
        "degree": "degree, degree type, award, credential, type, level",
        "department": _DEPARTMENT,
        "units": f"total units, total credits, {_UNITS}",
        "description": f"{_DESCRIPTION}, summary",
        "required_courses": "required courses, core courses, required, courses, course codes, course code, "
        "required course, course",
        "requirements": "requirements, other requirements, electives",
        "url": _URL,
    },
    "sections": {
        "code": _CODE,
        "subject": f"{_SUBJECT}, dept, department",
        "term": _TERM,
        "year": "year",
        "section": "section, sec, sect, section number, section no, class section, section id, lec/sec",
        "class_number": "class number, class nbr, class no, crn, call number",
        "title": _COURSE_TITLE,
        "units": _UNITS,
        "instructor": "instructor, instructors, instructor name, professor, faculty, teacher, lecturer",
        "days": "days, day, meeting days, days of week, weekdays",
        "start_time": "start time, begin time, begin, start, begins, starts, from",
        "end_time": "end time, end, ends, finish, to",
        "time": "time, times, meeting time, meeting times, days and times, days times, day time, "
        "schedule, meets",
        "start_date": "start date, begin date, first day, start, begin",
        "end_date": "end date, last day, end",
        "dates": "dates, date, meeting dates, date range",
        "room": "room, building room, bldg/room, classroom, location, where, facility",
        "building": "building, bldg",
        "campus": "campus, location",
        "mode": "mode, instruction mode, modality, format, delivery, component, type",
        "capacity": "capacity, cap, enrollment cap, enrollment capacity, max enrollment, limit, "
        "total seats, seats",
        "enrolled": "enrolled, enrollment, enrolment, enrollment total, registered, seats taken, actual",
        "seats_open": "seats open, open seats, seats available, available seats, available, seats left, "
        "seats remaining, remaining",
        "waitlist": "waitlist, waitlisted, waitlist total, waitlist count, wait total, waiting",
        "url": _URL,
    },
    "calendar": {
        "name": "name, event, event name, title, summary, activity, milestone, what, item, subject, "
        "description",
        "start": "start, start date, date, dates, begin, begins, starts, from, when, deadline, due date, day",
        "end": "end, end date, ends, to, through, until, last day",
        "term": _TERM,
        "year": "year",
        "session": "session, part of term",
        "audience": "audience, applies to, who",
        "description": _DESCRIPTION,
        "url": _URL,
    },
    "events": {
        "title": "title, name, event, event name, event title, summary, subject",
        "start": "start, start date, start datetime, starts at, start at, starts, date, dtstart, "
        "begin, when, "
        "event date, start time",
        "end": "end, end date, end datetime, ends at, end at, ends, dtend, until",
        "start_time": "start time, time, begin time, start, begin, starts",
        "end_time": "end time, end, ends",
        "all_day": "all day, all day event, is all day",
        "status": "status, event status",
        "cancelled": "cancelled, canceled, is cancelled, is canceled",
        "location": "location, location name, venue, venue name, place, where, room, building, "
        "location address",
        "description": f"description text, {_DESCRIPTION}, summary",
        "categories": "categories, category, tags, topics, keywords, type, event type, categories name",
        "uid": "uid, guid, id, event id",
        "url": f"{_URL}, event url",
    },
    "places": {
        "name": "name, building name, bldg name, place name, title, building, place, facility name, "
        "facility, "
        "building identifier, label, location",
        "number": "number, building number, bldg number, building no, bldg no, bldg num, "
        "building code, code, "
        "bldg, caan, caan no, ref",
        "aliases": "aliases, alias, also known as, aka, other names, nickname, abbreviation, abbr, alt name, "
        "short name, name short, short name of building",
        "category": "category, type, building type, kind, tags",
        "address": "address, street address, street",
        "hours": "hours, opening hours, operating hours, operational hours, oper hours",
        "description": _DESCRIPTION,
        "latitude": "geometry latitude, latitude, lat, lat y, location latitude, location lat, geo lat, y",
        "longitude": "geometry longitude, longitude, lon, lng, long, long x, lon x, location longitude, "
        "location lng, location lon, geo lng, geo lon, x",
        "url": _URL,
    },
    "people": {
        "name": "name, full name, display name, person, faculty name, employee name, instructor, faculty",
        "first_name": "first name, given name, first, forename",
        "last_name": "last name, family name, surname, last",
        "title": "job title, position, title, role, rank",
        "department": f"{_DEPARTMENT}, unit",
        "email": "email, email address, mail",
        "phone": "phone, phone number, telephone, tel, office phone, work phone, extension, ext",
        "office": "office, office location, room, location",
        "office_hours": "office hours, student hours, hours",
        "url": f"{_URL}, profile, profile url, homepage",
    },
    "aid": {
        "name": "name, scholarship, scholarship name, award name, title, aid, program, fund, award",
        "type": "type, aid type, award type, category, kind",
        "amount": "amount, award amount, value, max amount, award",
        "eligibility": "eligibility, criteria, eligibility criteria, requirements, who can apply, eligible",
        "deadline": "deadline, application deadline, due date, due, apply by, closes",
        "department": f"{_DEPARTMENT}, sponsor",
        "description": f"{_DESCRIPTION}, summary",
        "url": _URL,
    },
}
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
        return (
            2 * sum(len(value) <= 20 and any(map(str.isdigit, value)) for value in values) >= len(values) > 0
        )
    # A column called "Start" holds dates in one file and times in another.
    if field in ("start", "end"):
        return not all(CLOCK.fullmatch(value) for value in values)
    if field in ("start_time", "end_time"):
        return not all(YEAR_FIRST.fullmatch(value) or NUMERIC.fullmatch(value) for value in values)
    return bool(values)
