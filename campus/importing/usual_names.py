"""The fields of each kind, and the column names that they usually go by."""

_URL = "url, link, website, web page, href, more info, permalink, source url"
_DESCRIPTION = "description, desc, descr, details, about, overview, notes, note, comments, descrlong"
_DEPARTMENT = "department, dept, department name, college, school, division"
_UNITS = (
    "units, credits, credit hours, credit, unit, credit units, semester hours, hours, cr, hrs, "
    "cred, total units, units minimum, minimum units, min units, min credits, minimum credits, "
    "min cred, credit hour low"
)
_CODE = (
    "code, course code, course number, course no, course num, catalog number, catalog nbr, catalog no, "
    "course id, course, number, class, class title, course name, catalog, crse, crse numb, subject id, "
    "id, key"
)
_SUBJECT = "subject code, subject, subj, prefix, course prefix, course subject, subject area"
_COURSE_TITLE = (
    "title, course title, course name, name, class title, class name, long title, "
    "course title long, short title, crse title, descr, course"
)
_TERM = (
    "term desc, term description, term name, term, semester, quarter, academic term, "
    "academic period, schedule title, term code, strm"
)
_MOST_UNITS = (
    "units maximum, maximum units, max units, max credits, maximum credits, max cred, credit hour high"
)
_CANCELLED = "cancelled, canceled, is cancelled, is canceled"
_PRIVATE = "private, is private, visibility, privacy, sensitivity, class"
_MEETING = "meetings faculty meeting time"

# Earlier fields choose first, and earlier names win.
USUAL_NAMES: dict[str, dict[str, str]] = {
    "courses": {
        "code": _CODE,
        "subject": _SUBJECT,
        "title": _COURSE_TITLE,
        "units": _UNITS,
        "most_units": _MOST_UNITS,
        "department": _DEPARTMENT,
        "description": f"course description, catalog description, {_DESCRIPTION}, summary",
        "prerequisites": "prerequisites, prerequisite, prereqs, prereq, prerequisite text, requisites, "
        "enrollment requirements, requirements",
        "corequisites": "corequisites, corequisite, coreqs, coreq, corequisite text, corequisite courses, "
        "concurrent, concurrents, concurrent courses, concurrent enrollment, concurrent enrolment, "
        "concurrent requisites, concurrent with, taken with, take with, must be taken with",
        "url": _URL,
    },
    "programs": {
        "name": "name, program, programme, program name, programme name, major, title, program title, "
        "plan name, plan description, key",
        "degree": "degree, degree type, degree level, award, credential, type, level",
        "department": _DEPARTMENT,
        "units": f"total units, total credits, total hours, {_UNITS}",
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
        "section": "section, sec, sect, section number, section no, class section, section id, lec/sec, "
        "sequence number",
        "class_number": "class number, class nbr, class no, crn, call number, course reference number",
        "title": _COURSE_TITLE,
        "units": _UNITS,
        "instructor": "instructor, instructors, instructor name, professor, faculty, teacher, lecturer, "
        "primary instructor, faculty name, faculty display name, instructor last name, "
        "faculty last name, faculty last",
        "instructor_first_name": "instructor first name, faculty first name, faculty first",
        "days": "days, day, meeting days, days of week, weekdays",
        "start_time": f"start time, begin time, meeting time start, mtg start, {_MEETING} begin time, "
        "begin, start, begins, starts, from",
        "end_time": f"end time, meeting time end, mtg end, {_MEETING} end time, end, ends, finish, to",
        "time": "time, times, meeting time, meeting times, days and times, days times, day time, "
        "schedule, meets, meeting pattern, meeting patterns",
        "start_date": f"start date, begin date, start dt, {_MEETING} start date, first day, start, begin",
        "end_date": f"end date, end dt, {_MEETING} end date, last day, end",
        "dates": "dates, date, meeting dates, date range",
        "room": "room, building room, bldg/room, classroom, location, where, facility, facility id, "
        f"{_MEETING} room",
        "building": f"building, bldg, {_MEETING} building",
        "status": "status, section status, class status, class stat",
        "closed": "enrollment status, enrolment status, enrl stat, registration status, seat status, "
        "availability, open closed, closed, is closed, full, is full, status, section status, class status",
        "open": "open section, is open, open",
        "campus": "campus, location",
        "mode": "mode, instruction mode, modality, delivery mode, instructional method, format, "
        "delivery, component, type",
        "capacity": "capacity, cap, enrollment cap, enrollment capacity, max enrollment, limit, "
        "total seats, maximum enrollment, enrl cap, seats",
        "enrolled": "enrolled, enrollment, enrolment, enrollment total, registered, seats taken, "
        "actual, act, enrl tot",
        "seats_open": "seats open, open seats, seats available, available seats, available, seats left, "
        "seats remaining, remaining, rem",
        "waitlist": "waitlist, waitlisted, waitlist total, waitlist count, wait total, wait tot, "
        "wait count, wl act, waiting",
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
        "status": "status, event status",
        "cancelled": _CANCELLED,
        "private": _PRIVATE,
        "description": _DESCRIPTION,
        "url": _URL,
    },
    "events": {
        "title": "title, name, event, event name, event title, summary, subject",
        "start": "start, start date, start datetime, starts at, start at, starts, date, dtstart, "
        "begin, when, "
        "event date, starts on, event instances event instance start, start time",
        "end": "end, end date, end datetime, ends at, end at, ends, dtend, until, ends on, "
        "event instances event instance end",
        "start_time": "start time, time, begin time, start, begin, starts",
        "end_time": "end time, end, ends",
        "all_day": "all day, all day event, is all day, event instances event instance all day",
        "status": "status, event status",
        "cancelled": _CANCELLED,
        "private": _PRIVATE,
        "location": "location, location name, venue, venue name, place, where, room, building, "
        "location address",
        "description": f"description text, {_DESCRIPTION}, summary",
        "categories": "categories, category, tags, topics, keywords, type, event type, categories name, "
        "category names",
        "uid": "uid, guid, id, event id",
        "url": f"{_URL}, event url, html link, localist url",
    },
    "places": {
        "name": "name, building name, bldg name, place name, title, building, place, facility name, "
        "facility, "
        "building identifier, label, location",
        "number": "number, building number, bldg number, building no, bldg no, bldg num, "
        "building code, code, "
        "bldg, caan, caan no, ref",
        "aliases": "aliases, alias, also known as, aka, other names, nickname, abbreviation, abbr, "
        "bldg abbr, building abbreviation, alt name, "
        "short name, name short, short name of building",
        "category": "category, type, building type, kind, tags",
        "address": "address, street address, address 1, street",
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
        "email": "email, email address, mail, campus email, work email",
        "phone": "phone, phone number, telephone, tel, office phone, work phone, campus phone, "
        "telephone number, extension, ext",
        "office": "office, office location, room, location, physical delivery office name",
        "building": "building, bldg",
        "office_hours": "office hours, student hours, hours",
        "url": f"{_URL}, profile, profile url, homepage",
    },
    "aid": {
        "name": "name, scholarship, scholarship name, award name, opportunity name, title, aid, "
        "program, fund, award",
        "type": "type, aid type, award type, category, kind",
        "amount": "amount, award amount, value, max amount, award range, award",
        "eligibility": "eligibility, criteria, eligibility criteria, requirements, qualifications, "
        "who can apply, eligible",
        "deadline": "deadline, application deadline, due date, due, apply by, closes, close date",
        "department": f"{_DEPARTMENT}, sponsor",
        "description": f"{_DESCRIPTION}, summary",
        "url": _URL,
    },
}
