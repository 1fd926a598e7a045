import pytest

from campus import store
from campus.lookups import closures
from campus.models import Source

from .conftest import dated

DAYS_OFF = [
    ("Labor Day", (2030, 9, 2)),
    ("Fall break. No classes. Campus open.", (2030, 10, 7), (2030, 10, 8)),
    ("Columbus Day holiday (classes are held)", (2030, 10, 14)),
    ("Last day to pay before the holiday", (2030, 10, 15)),
    ("Winter recess (campus closed)", (2030, 12, 24), (2031, 1, 1)),
]


@pytest.fixture
def ask(call):
    store.replace(Source.file("calendar", "off.csv"), [dated("Fall 2030", *row) for row in DAYS_OFF])
    return lambda when: [day["state"] for day in call("campus_open", when=when).get("days", [])]


def test_each_day_is_told_by_the_calendar_and_today_s_date(ask):
    expected = {
        "tomorrow": ["classes"],
        "this week": ["classes"] * 3 + ["weekend"] * 2,
        "Sep 2": ["holiday"],
        "thanksgiving": ["holiday"],
        "October 7-9": ["no classes", "no classes", "classes"],
        "2030-10-14 to 2030-10-15": ["classes"] * 2,
        "12/10": ["finals"],
        "December 23 and 24": ["between terms", "closed"],
        "March 3 2035": [],
        "": ["classes"],
        "whenever": [],
    }
    assert {when: ask(when) for when in expected} == expected


def test_a_calendar_with_no_holidays_gives_no_sure_yes(db):
    term = [
        dated("Fall 2030", "Classes begin", (2030, 8, 22)),
        dated("Fall 2030", "Classes end", (2030, 12, 6)),
    ]
    store.replace(Source.file("calendar", "term.csv"), term)
    found = closures.FIND.find(closures.Arguments(when="2030-11-28", about="classes"))
    assert not found.sure and "lists no holidays" in found.statements[-1].markdown
