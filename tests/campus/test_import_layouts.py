from datetime import date, time

import pytest
from django.core.management import CommandError

from campus.lookups import sections
from campus.models import AcademicDate, Aid, Course, Event, Place, Section
from campus.prerequisites import evaluate

from .test_import_campus import rows

SAME_CLASS = [
    "Term,Subj,Crse,Sec,Days,Time,Cap,Act\nFall 2030,CS,101,01,MW,09:00 am-10:15 am,30,28\n",
    "TERM,SUBJECT,CATALOG_NBR,CLASS_SECTION,MON,TUES,WED,THURS,FRI,MTG_START,MTG_END,ENRL_CAP,ENRL_TOT\n"
    "2030FA,CS, 101,01,Y,N,Y,N,N,9:00:00 AM,10:15:00 AM,30,28\n",
    "Academic Period,Section,Meeting Patterns,Enrolled/Capacity\n"
    "2030 Fall Semester,CS 101-01 - Logic,Mon/Wed | 9:00 AM - 10:15 AM | Hall 3,28/30\n",
    "Term,Section Name,Start Time,End Time,Days,Capacity,Available\n30/FA,CS-101-01,900,1015,M W,30,2\n",
]
SAME_CALENDAR = [
    "Event,Fall 2030,Spring 2031\nRegistration opens,2030-04-15,2030-11-04\n",
    "Date,Event\nFall 2030,\n2030-04-15,Registration opens\nSpring 2031,\n2030-11-04,Registration opens\n",
    'Term,Event,Date\nFall 2030,Registration opens,4/15\nSpring 2031,Registration opens,"Monday, Nov. 4"\n',
]


@pytest.mark.parametrize("content", SAME_CLASS)
def test_a_class_reads_the_same_in_each_system_s_layout(import_file, content):
    import_file("sections", content)
    assert rows(Section, "term", "code", "section", "days", "start_time", "end_time", "seats_open") == [
        ("Fall 2030", "CS 101", "01", "MW", time(9), time(10, 15), 2)
    ]


def test_a_further_meeting_belongs_to_the_class_above_and_a_cancelled_class_is_skipped(import_file):
    content = "Course,Sec,Days,Status\nCS 1,A,MW,Open\n,,F,\nCS 2,B,TR,Cancelled\n,,F,\n"
    assert "Line 4 is a cancelled class" in import_file("sections", content)
    assert rows(Section, "code", "section", "days") == [("CS 1", "A", "F"), ("CS 1", "A", "MW")]


@pytest.mark.parametrize("content", SAME_CALENDAR)
def test_a_calendar_s_term_may_be_a_column_a_heading_or_the_only_source_of_the_year(import_file, content):
    import_file("calendar", content)
    assert rows(AcademicDate, "term", "start") == [
        ("Fall 2030", date(2030, 4, 15)),
        ("Spring 2031", date(2030, 11, 4)),
    ]


@pytest.mark.parametrize("day", ["4/5", "Friday Nov 4"])
def test_a_date_with_no_year_is_refused_if_it_is_ambiguous_or_its_weekday_does_not_fit(import_file, day):
    with pytest.raises(CommandError, match="not a date"):
        import_file("calendar", f"Term,Event,Date\nFall 2030,Census,{day}\n")


def test_one_cell_may_hold_two_fields_and_two_cells_one(import_file):
    import_file("courses", "Course,Min Units,Max Units\nPSY 101 - Mind,3.000,3.000\nPSY 499: Reading,1,4\n")
    import_file("places", 'Name,Coordinates\nLibrary,"36.1, -78.9"\n')
    assert rows(Course, "code", "title", "units") == [("PSY 101", "Mind", "3"), ("PSY 499", "Reading", "1-4")]
    assert rows(Place, "latitude", "longitude") == [(36.1, -78.9)]


def test_a_number_never_loses_its_subject(import_file):
    output = import_file("courses", "Subject,Number\nBIOL.,101\nHistory,101\nÉtudes françaises,101\n")
    assert rows(Course, "code") == [("BIOL 101",), ("HISTORY 101",)]
    assert "Line 4: “Études françaises 101” is not a course code" in output


def test_an_all_day_event_that_ends_at_the_next_midnight_lasts_one_day(import_file):
    header = "Subject,Start Date,Start Time,End Date,End Time,All day event\n"
    import_file("events", f"{header}Fair,10/17/2030,12:00:00 AM,10/18/2030,12:00:00 AM,True\n")
    [(start, end)] = rows(Event, "start", "end")
    assert (end - start).days == 1


@pytest.mark.parametrize(
    ("heading", "closed", "available"),
    [
        ("Enrollment Status", "Closed", "Open (Restricted)"),
        ("Status", "Wait List", "Active"),
        ("Enrl Stat", "C", "O"),
        ("openSection", "false", "true"),
        ("Full", "Y", "N"),
    ],
)
def test_a_closed_section_is_not_offered_as_open(import_file, heading, closed, available):
    import_file(
        "sections", f"Term,Code,CRN,{heading}\nFall 2099,CS 1,11,{closed}\nFall 2099,CS 1,12,{available}\n"
    )
    found = sections.FIND.find(sections.FindArguments(course="CS 1", open_only=True))
    assert [each["class_number"] for each in found.data["sections"]] == ["12"]


def test_a_column_of_concurrent_courses_holds_corequisites(import_file):
    import_file("courses", "Code,Prerequisites,Concurrent\nHARP 2401,HARP 1800,HARP 2400\n")
    assert evaluate(Course.objects.get().requirement, ["HARP 1800"]).eligible == "unknown"


@pytest.mark.parametrize(
    ("entry", "codes"),
    [
        ("ARCH/GEOG 4410", ["ARCH 4410", "GEOG 4410"]),
        ("ARCH 4410 / GEOG 4420", ["ARCH 4410", "GEOG 4420"]),
        ("ARCH 4410, 4411 and 4412", ["ARCH 4410", "ARCH 4411", "ARCH 4412"]),
        ("ARCH 4410/4410L", ["ARCH 4410", "ARCH 4410L"]),
    ],
)
@pytest.mark.parametrize("layout", ['title\n"{} - Maps (3 cr.)"\n', 'code,title,units\n"{}",Maps,3\n'])
def test_an_entry_with_several_codes_is_a_course_under_each(import_file, layout, entry, codes):
    import_file("courses", layout.format(entry))
    assert sorted(Course.objects.values_list("code", "title", "units")) == [(c, "Maps", "3") for c in codes]


def test_a_whole_entry_in_one_cell_beside_an_unnamed_index(import_file):
    entries = ',text\n0,"CART 1 Charts (3)\nPrereq.: MATH 2. Soundings."\n1,"CART 2 Stars (2)\nThe sky."\n'
    import_file("courses", entries, "--map", "code=text")
    found = sorted(Course.objects.values_list("code", "title", "units", "requires"))
    assert found == [("CART 1", "Charts", "3", ["MATH 2"]), ("CART 2", "Stars", "2", [])]


def test_html_in_any_cell_is_read_as_a_browser_shows_it(import_file):
    import_file(
        "aid",
        "name,amount,eligibility,description,url\nMyth &amp; <b>Legend</b>,<s>$100</s> $200,GPA < 3 in R&D,"
        "&lt;p&gt;Gods&amp;nbsp;&#38; heroes&lt;/p&gt;,https://example.edu/?a=1&copy=2\n",
    )
    assert Aid.objects.values_list("name", "amount", "eligibility", "description", "url").get() == (
        "Myth & Legend", "$200", "GPA < 3 in R&D", "Gods & heroes", "https://example.edu/?a=1&copy=2",
    )  # fmt: skip


def test_private_rows_of_a_spreadsheet_are_skipped(import_file):
    import_file("events", "Subject,Start Date,Private\nHearing,2030-06-15,True\nKites,2030-06-15,False\n")
    assert Event.objects.get().title == "Kites"


def test_a_spreadsheet_s_number_formats_and_errors_are_not_taken_for_values(import_file):
    import_file("sections", "code;crn;units;instructor\nCS 1;70.011;4,5;#REF!\n")
    assert Section.objects.values_list("class_number", "units", "instructor").get() == ("70011", "4.5", "")
