from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpdesk.hours import is_open

MONDAY = datetime(2027, 3, 1, tzinfo=UTC)


def at(moment):
    day, hour = moment.split()
    return MONDAY + timedelta("mon tue wed thu fri sat sun".split().index(day), hours=float(hour))


@pytest.mark.parametrize(
    ("hours", "opened", "closed"),
    [
        ("Monday to Friday, 8 am to 5 pm", "mon 8, fri 16.9", "mon 7.9, fri 17, sat 12"),
        ("Office hours: M–F 8:00 a.m. – 5:00 p.m.", "wed 9", "sun 9"),
        ("8am-5pm, Monday through Friday", "tue 9", "sat 9"),
        ("Mon-Thu 8am-6pm; Fri 8am-noon", "thu 17, fri 11", "fri 13"),
        ("Mon, Wed & Fri: 9-11am and 1-4pm", "wed 10, fri 15", "tue 10, wed 12"),
        ("Weekdays 8:00-5:00, closed 12-1pm for lunch", "mon 11, mon 13", "mon 12.5"),
        ("Mon-Fri 8am-5pm. Closed Saturday, Sunday and holidays", "fri 9", "sat 9"),
        ("Fri-Sun 7pm-2am", "sat 1, mon 1", "fri 1, mon 3"),
        ("Open 24/7", "sun 3, mon 0", ""),
    ],
)
def test_hours_as_offices_write_them(hours, opened, closed):
    for moments, expected in ((opened, True), (closed, False)):
        assert {is_open(hours, at(moment)) for moment in moments.split(", ") if moment} <= {expected}


@pytest.mark.parametrize(
    "hours",
    [
        *("", "8 am to 5 pm", "Monday to Friday", "By appointment", "Mon-Fri from 8 am", "Mon-Fri 7:00-9:00"),
        "Summer: Mon-Thu 7am-6pm",
        "Mon-Fri 8am-5pm except Wednesday",
        "Mon-Fri 8am-5pm, Wed 10am-5pm",
        "Mon-Fri 8am-5pm, closed Wednesday",
        "Mon-Thu 8am-6pm, Fri 8am-5pm, closed 12-1pm",
        "Phones Mon-Fri 9am-4pm",
    ],
)
def test_nothing_is_said_of_hours_that_leave_a_doubt(hours):
    assert is_open(hours, at("wed 9")) is None


@given(st.lists(st.sampled_from("mon fri - to , closed 8am 5pm 9-5 noon daily 24/7 and x".split())))
def test_any_text_is_read_or_left_alone(words):
    assert is_open(" ".join(words), MONDAY) in (True, False, None)
