from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from .pages import found


def dates(body, title="Academic Calendar", **page):
    rows = found("calendar", f"# {title}\n{body}", **page)
    return [(row.get("term"), row["name"], str(row["start"]), str(row.get("end", ""))) for row in rows]


def test_the_year_comes_from_the_terms_heading_and_may_turn_within_the_table():
    body = """### Spring 2031
        | Registration | October 22 - December 9 |
        | Add period | December 10 - January 15 |
        | Break | March 24 - 28 |
        | Not set | TBA |
        ### Fall 2031
        | Grades final | January 11 |"""
    assert dates(body) == [
        ("Spring 2031", "Registration", "2030-10-22", "2030-12-09"),
        ("Spring 2031", "Add period", "2030-12-10", "2031-01-15"),
        ("Spring 2031", "Break", "2031-03-24", "2031-03-28"),
        ("Fall 2031", "Grades final", "2032-01-11", ""),
    ]


@pytest.mark.parametrize(
    "body",
    [
        "## 2030-31\n### Spring Semester\n| Date | Day | Event |\n| Jan. 21 | Tuesday | Classes begin |",
        "| Event | Fall 2030 | Spring 2031 |\n| Classes begin | | 1/21 |",
        "**Spring 2031**\n* Tuesday, January 21st: Classes begin",
        "## Spring 2031\n| Month | Day | Event |\n| January | 21 | Classes begin |",
        "## Spring 2031\n| Classes begin | 21/01/2031 |",
    ],
)
def test_each_layout_gives_the_same_date(body):
    assert dates(body) == [("Spring 2031", "Classes begin", "2031-01-21", "")]


def test_sessions_are_told_apart_only_where_their_dates_differ():
    page = """
        # Academic Calendar
        ## Summer 2031
        | | 1st Session | 2nd Session |
        | Classes begin | June 3 | July 9 |
        | Fees due | May 5 | May 5 |
        """
    assert [(row["name"], row.get("session"), row["start"].month) for row in found("calendar", page)] == [
        ("Classes begin", "1st Session", 6),
        ("Classes begin", "2nd Session", 7),
        ("Fees due", None, 5),
    ]


@pytest.mark.parametrize(
    "body",
    [
        "| Classes begin | January 21 |",
        "## Spring 2031\n| Classes begin | Friday, January 21 |",
        "## Spring 2031\n| Classes begin | February 30 |",
        "## Spring 2031\n| Advising | March 3 and 17 |",
    ],
)
def test_a_date_with_no_year_or_that_contradicts_itself_is_left_out(body):
    assert dates(body) == []


def test_one_schools_calendar_or_one_offices_deadlines_never_pass_for_the_campuss():
    body = "## Spring 2031\n| Classes begin | January 6 |\n| Finals | May 2 |"
    assert (
        found("calendar", f"# Academic Calendar\n{body}", site="School of Law")[0]["audience"]
        == "School of Law"
    )
    assert dates(body, "Dates and Deadlines", url="https://www.example.edu/housing/dates") == []
    assert len(dates(body, "Dates and Deadlines", url="https://www.example.edu/registrar/dates")) == 2


def test_a_calendar_named_after_the_campus_is_the_campuss():
    page = "# Lakeside State Academic Calendar\n## Spring 2031\n| Classes begin | January 6 |"
    assert "audience" not in found("calendar", page, campus="Lakeside State")[0]


@given(
    st.dates(date(2030, 7, 1), date(2031, 5, 31)),
    st.integers(1, 30),
    st.sampled_from(
        ["%B %d", "%b. %d", "%A, %B %d", "%b %d, %Y", "%d %B %Y", "%m/%d/%Y", "%Y-%m-%d", "%m/%d"]
    ),
    st.sampled_from([" - ", "–", " to ", " through "]),
    st.sampled_from([str, str.upper]),
)
def test_a_run_of_days_reads_the_same_however_it_is_spelt(start, days, spelling, joint, case):
    end = start + timedelta(days)
    cell = case(f"{start:{spelling}}{joint}{end:{spelling}}")
    assert dates(f"## Spring 2031\n| Advising | {cell} |") == [
        ("Spring 2031", "Advising", str(start), str(end))
    ]
