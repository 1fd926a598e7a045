import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from campus.extraction import extract
from campus.extraction.outline import Outline
from campus.models import KINDS, AcademicDate, Course, Program
from corpus.readers import read
from tests.campus.catalogs import as_published

PIECES = st.sampled_from(
    [
        *[
            "\n",
            "\n",
            "\n# ",
            "\n## ",
            "\n* ",
            "\n| ",
            " | ",
            "**",
            ":",
            " - ",
            ", ",
            "(",
            ")",
            " ",
            "or ",
            "0",
        ],
        *[
            "Wen Zhao",
            "wzhao@example.edu",
            "Phone: 555-010-1000",
            "Office hours",
            "Professor",
            "Name",
            "Units",
        ],
        *[
            "CS 101 Rocks (3)",
            "CS 102",
            "Required",
            "Prerequisite:",
            "Geology, B.S.",
            "Minors",
            "[a](https://a.b)",
        ],
        *[
            "Ames Scholarship",
            "$500",
            "Eligibility:",
            "Fall 2031",
            "2030-31",
            "May 31",
            "13/13",
            "9999",
            "Monday",
        ],
    ]
)


# A page's title, a section of it, and the name of the record in that.
RECORDS = [
    ("Courses", "## GEO 210 Volcanoes (4)\n\nHow magma rises and erupts. Prerequisite: GEO 101.", "GEO 210"),
    (
        "Academic Calendar",
        "## Spring 2032\n\n| Date | Event |\n|---|---|\n| January 20 | Classes begin |\n"
        "| February 3 | Last day to add |\n| May 14 | Finals end |",
        "Last day to add",
    ),
    (
        "Faculty",
        "## Ines Okafor\n\nProfessor\n\niokafor@example.edu\n\nPhone: 555-010-2000",
        "Ines Okafor",
    ),
    (
        "Scholarships",
        "## Birch Scholarship\n\nAmount: $1,200\n\nEligibility: Juniors with a 3.0 GPA.\n\nDeadline: May 1",
        "Birch Scholarship",
    ),
]


def sound_records(markdown, title):
    found = extract(Outline(markdown, title, "https://www.example.edu/page"))
    records = [KINDS[each.kind](**each.fields) for each in found]
    for record in records:
        record.clean_fields(exclude=["source", "key", "group"])
    return records


@hypothesis_settings(max_examples=400)
@given(
    st.lists(PIECES | st.text(max_size=3), max_size=50),
    st.sampled_from(["Academic Calendar", "Scholarships", "Art Minor"]),
)
def test_any_page_gives_sound_records_or_none(pieces, title):
    sound_records("".join(pieces), title)


@pytest.mark.parametrize(("title", "section", "name"), RECORDS)
@given(st.lists(PIECES, max_size=30))
def test_a_record_is_found_whatever_a_later_section_holds(title, section, name, pieces):
    found = sound_records(f"# {title}\n\n{section}\n\n# Other matters\n\n{''.join(pieces)}", title)
    assert any(name in str(record) for record in found)


@pytest.fixture
def ingest_shared(shared_data, add_page, catch_up):
    def ingest(*paths):
        for path in paths:
            page = read(as_published(path), path.name)
            add_page(page.markdown, f"http://127.0.0.1/{path.name}", title=page.title, site=page.site)
        catch_up()

    return ingest


def test_real_catalog_pages_give_their_courses_and_the_programme(shared_data, ingest_shared):
    pages = shared_data / "html"
    ingest_shared(*pages.glob("acalog-*"), *pages.glob("courseleaf-*"), *pages.glob("ucsc-*"))
    courses = {course.code: course for course in Course.objects.live().merged()}
    assert {
        code: (courses[code].units, courses[code].requires) for code in ("COSC 3320", "COMP 401", "CSE 242")
    } == {
        "COSC 3320": ("3", ["COSC 2436"]),
        "COMP 401": ("4", ["MATH 231", "MATH 241"]),
        "CSE 242": ("5", []),
    }
    assert courses["CSC 3102"].requires == ["CSC 1254", "CSC 1351", "CSC 2259", "EE 2741"]
    [programme] = Program.objects.live().merged()
    assert programme.required_courses[:5] == ["COMP 401", "COMP 410", "COMP 411", "COMP 455", "COMP 550"]
    assert "COMP 283 or MATH 381" in programme.requirements


def test_real_calendars_give_their_dates(shared_data, ingest_shared):
    ingest_shared(shared_data / "html/calendar-onondaga.html", *shared_data.glob("documents/*calendar*.pdf"))
    days = AcademicDate.objects.live()
    assert str(days.get(term="Fall 2011", name="Thanksgiving Recess").end) == "2011-11-27"
    assert str(days.get(term="Spring 2024", name__startswith="Spring Break").start) == "2024-03-04"
