import io
import json
from contextlib import suppress
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

import openpyxl
import pytest
from django.core.management import CommandError
from hypothesis import given
from hypothesis import strategies as st

from campus import importing
from campus.importing.dates import Dates
from campus.models import KINDS, AcademicDate, Aid, Course, Event, Person, Place, Program, Section
from corpus.models import Document
from corpus.page import UnreadableError

ZONE = ZoneInfo("America/New_York")
COURSES = "Course Code,Course Title,Credits,Prereqs\ncs101,Programming,4.0,None\nCS 102,Données,3,CS 101\n"


def rows(model, *fields):
    return list(model.objects.order_by(*fields).values_list(*fields))


def test_courses_import_and_a_second_import_changes_nothing(import_file):
    assert "2 added" in import_file("courses", COURSES)
    assert rows(Course, "code", "units", "requires") == [("CS 101", "4", []), ("CS 102", "3", ["CS 101"])]
    before = rows(Course, "pk", "updated_at"), rows(Document, "pk", "revision")
    assert "0 added, 0 changed, 2 unchanged, 0 removed" in import_file("courses", COURSES)
    assert (rows(Course, "pk", "updated_at"), rows(Document, "pk", "revision")) == before


def test_a_file_as_a_spreadsheet_saves_it_gives_the_same_records(import_file):
    import_file("courses", COURSES)
    saved = "Catalog 2030;;;\r\n;;;\r\n" + COURSES.replace(",", ";").replace("\n", "\r\n")
    assert "2 unchanged, 0 removed, 0 left out" in import_file("courses", saved.encode("cp1252"))


def test_a_workbook_s_dates_are_read_and_its_other_sheets_left_out(import_file):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Semester", "Event", "Date"])
    book.active.append(["FALL SEMESTER 2030", "Census", date(2030, 9, 3)])
    book.create_sheet("Read me").append(["Ask the registrar"])
    book.save(file)
    assert "“Read me” was left out" in import_file("calendar", file.getvalue(), name="dates.xlsx")
    assert rows(AcademicDate, "term", "name", "start") == [("Fall 2030", "Census", date(2030, 9, 3))]


def test_unknown_columns_are_named_and_can_be_mapped(import_file):
    with pytest.raises(CommandError, match=r"No column holds each course's code.*Kennung, Titel"):
        import_file("courses", "Kennung,Titel\nINF 1,Logik\n")
    import_file("courses", "Kennung,Titel\nINF 1,Logik\n", "--map", "code=kennung", "--map", "title=Titel")
    assert rows(Course, "code", "title", "prerequisites_known") == [("INF 1", "Logik", False)]


def test_a_bad_row_is_listed_by_line_and_its_old_record_kept(import_file):
    import_file("calendar", "event,date\nCensus,2030-09-03\nExams,2030-12-09\nPicnic,2030-10-01\n")
    output = import_file("calendar", "event,date\nCensus,2030-09-04\n\nExams,2030-13-09\n")
    assert "Line 4: “2030-13-09” is not a date" in output
    assert rows(AcademicDate, "name", "start") == [("Census", date(2030, 9, 4)), ("Exams", date(2030, 12, 9))]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("code,title\n", "no rows"),
        ('code,title\nCS 1,"Open\n', "quotation mark"),
        ("code,title\nCS 1,A,B\nCS 2,C,D\nCS 3,E\n", "Most of its rows"),
        ('[{"code": "CS 1"', "not valid JSON"),
        ('{"courses": []}', "no rows"),
        ('[{"code": "CS 1", "a":' + '{"a":' * 30 + "1" + "}" * 31 + "]", "nested"),
    ],
)
def test_a_failed_import_says_why_and_leaves_the_old_data_whole(import_file, content, cause):
    import_file("courses", COURSES, name="catalog")
    with pytest.raises(CommandError, match=cause):
        import_file("courses", content, name="catalog")
    assert Course.objects.count() == 2


def test_dates_that_could_be_read_two_ways_stop_the_import_until_told(import_file):
    with pytest.raises(CommandError, match="Line 2: “01/02/2030” could have the month or the day first"):
        import_file("calendar", "event,date\nCensus,01/02/2030\n")
    import_file("calendar", "event,date\nCensus,01/02/2030\n", "--dates", "day-first")
    assert AcademicDate.objects.get().start == date(2030, 2, 1)
    import_file("calendar", "event,date\nCensus,01/02/2030\nExams,05/19/2030\n")
    assert AcademicDate.objects.get(name="Census").start == date(2030, 1, 2)


@pytest.mark.parametrize(
    ("text", "start", "end"),
    [
        ("Dec 9-13, 2030", date(2030, 12, 9), date(2030, 12, 13)),
        ("Mon, Dec. 23 – Thu, Jan. 2, 2031", date(2030, 12, 23), date(2031, 1, 2)),
        ("2030-08-25 to 2030-12-11", date(2030, 8, 25), date(2030, 12, 11)),
        ("Sept 3rd, 2030", date(2030, 9, 3), None),
    ],
)
def test_date_ranges_are_read(text, start, end):
    assert Dates(ZONE).span(text) == (start, end)


@pytest.mark.parametrize("text", ["Dec 8-12", "September 25", "May 2030", "47000", "2030-02-30"])
def test_a_date_with_a_part_missing_is_refused(text):
    with pytest.raises(ValueError, match="not a date"):
        Dates(ZONE).span(text)


@given(
    st.dates(date(2000, 1, 1), date(2069, 1, 1)),
    st.sampled_from(["%Y/%m/%d", "%m/%d/%Y", "%m-%d-%y", "%d-%b-%y", "%A, %B %d, %Y", "%d %B %Y", "%Y%m%d"]),
)
def test_every_usual_spelling_of_a_date_reads_back(day, spelling):
    assert Dates(ZONE).span(day.strftime(spelling)) == (day, None)


def test_sections_need_no_catalog_and_keep_their_seats(import_file):
    import_file(
        "sections",
        "Term,Subject,Catalog Nbr,Section,Days & Times,Instructor,Cap,Enrolled,Waitlist\n"
        "2030 Fall,CS,101,01,TuTh 11-12:15 pm,Ada Byron,30,28,3\n"
        "2030 Fall,CS,101,01,F 2:00 PM - 3:50 PM,Ada Byron,30,28,3\n"
        "2030 Fall,CS,199,02,TBA,TBA,,,\n",
    )
    assert rows(Section, "code", "days", "start_time", "term", "seats_open", "waitlist") == [
        ("CS 101", "F", time(14), "Fall 2030", 2, 3),
        ("CS 101", "TR", time(11), "Fall 2030", 2, 3),
        ("CS 199", "", None, "Fall 2030", None, None),
    ]


def test_events_come_from_nested_json_in_the_campus_s_time_zone(import_file):
    events = [
        {"title": "Talk", "start": "2030-07-01T18:00:00Z", "venue": {"name": "Hall"}, "status": "CANCELLED"},
        {"title": "Fair", "start": "2030-07-02", "end": "2030-07-03"},
        {"title": "Gig\0", "start": "July 4, 2030 at 8 pm"},
    ]
    import_file("events", json.dumps({"page": 1, "events": [{"event": e} for e in events]}), name="e.json")
    assert rows(Event, "start", "end", "all_day", "cancelled", "location") == [
        (datetime(2030, 7, 1, 14, tzinfo=ZONE), None, False, True, "Hall"),
        (datetime(2030, 7, 2, tzinfo=ZONE), datetime(2030, 7, 4, tzinfo=ZONE), True, False, ""),
        (datetime(2030, 7, 4, 20, tzinfo=ZONE), None, False, False, ""),
    ]


@pytest.mark.parametrize(
    ("cells", "swapped"),
    [
        (["-122.26,37.87", "-122.25,37.86"], 2),
        (["-78.93,36.0", "-78.94,36.01"], 2),
        (["-58.4,-34.6", "-58.41,-34.61"], 2),
        (["48.15,11.58", "48.14,11.57", "11.56,48.15"], 1),
    ],
)
def test_swapped_coordinates_are_put_right(import_file, cells, swapped):
    lines = [f"Hall {number},{cell}" for number, cell in enumerate(cells)]
    assert f"swapped in {swapped} of" in import_file("places", "\n".join(["name,lat,lon", *lines]))
    assert all(30 < abs(place.latitude) < 50 for place in Place.objects.all())


def test_start_and_end_columns_may_hold_times_and_a_total_is_no_event(import_file):
    import_file("events", "Event,Date,Start,End\nGig,2030-07-04,9:00 PM,1:00 AM\nTotal,2030-07-04,,\n")
    assert rows(Event, "start", "end") == [
        (datetime(2030, 7, 4, 21, tzinfo=ZONE), datetime(2030, 7, 5, 1, tzinfo=ZONE))
    ]


def test_a_geojson_building_stands_at_its_centre(import_file):
    geometry = {"type": "Polygon", "coordinates": [[[-79, 36], [-78, 36], [-78, 37], [-79, 36]]]}
    feature = {"type": "Feature", "properties": {"name": "Library", "aka": "Stacks"}, "geometry": geometry}
    import_file("places", json.dumps({"type": "FeatureCollection", "features": [feature]}), name="a.geojson")
    assert rows(Place, "name", "aliases", "latitude", "longitude") == [("Library", ["Stacks"], 36.5, -78.5)]


def test_a_programme_s_choices_are_not_taken_for_required_courses(import_file):
    import_file("programs", "program,degree,course\nMath,BS,MA 1\nMath,BS,ma2; MA 3\nMath,BS,MA 4 or MA 5\n")
    assert rows(Program, "required_courses", "requirements") == [(["MA 1", "MA 2", "MA 3"], "MA 4 or MA 5")]


def test_people_and_aid_import_and_only_web_links_are_kept(import_file):
    import_file("people", "First Name,Last Name,E-mail,Website\nAda,Byron,Ada@example.edu,javascript:x()\n")
    import_file("aid", 'Scholarship,Award Amount,Due\nByron Fund,"$1,000",March 2\n')
    assert rows(Person, "name", "email", "url") == [("Ada Byron", "ada@example.edu", "")]
    assert rows(Aid, "name", "amount", "deadline") == [("Byron Fund", "$1,000", "March 2")]


CELLS = st.sampled_from(["", "CS 1", "2030-01-02", "9999-12-31", "1/2/2030", "9am-5pm", "MW", "1e99", "40"])


@pytest.mark.django_db
@given(st.sampled_from(list(KINDS)), st.data())
def test_any_row_is_imported_or_refused_with_a_reason(kind, data):
    row = data.draw(
        st.fixed_dictionaries({}, optional=dict.fromkeys(importing.fields_of(kind), CELLS | st.text()))
    )
    with suppress(UnreadableError):
        plan = importing.prepare(kind, importing.table_of([row]))
        assert plan.refusal or plan.records or plan.notes


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("kind", "path", "records", "bad"),
    [
        ("courses", "catalogs/cpp-cs.json", 60, 0),
        ("courses", "catalogs/ucsc.csv", 4249, 0),
        ("sections", "schedules/cmu-spring-2024.csv", 2761, 0),
        ("sections", "schedules/cpp-fall-2022.json", 4831, 0),
        ("calendar", "calendars/ucsc-2025-26.csv", 15, 0),
        ("calendar", "calendars/gatech_academic.ics", 142, 0),
        ("events", "calendars/duke.ics", 40, 0),
        ("events", "calendars/iu_la_casa.ics", 91, 0),
        ("events", "calendars/ncsu_gregg.ics", 35, 0),
        ("places", "places/berkeley_buildings.csv", 252, 1),
        ("places", "places/berkeley_buildings.geojson", 252, 1),
    ],
)
def test_real_files_are_read_as_they_are(shared_data, kind, path, records, bad):
    plan = importing.prepare(kind, importing.read_table(kind, (shared_data / path).read_bytes(), path))
    assert (plan.refusal, len(plan.records), len(plan.problems)) == ("", records, bad)
