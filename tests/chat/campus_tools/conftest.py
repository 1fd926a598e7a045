from datetime import UTC, date, datetime, time
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from campus import store
from campus.models import AcademicDate, Aid, Course, Event, Person, Place, Profile, Program, Section, Source
from chat.tools.registry import TOOLS

ZONE = ZoneInfo("America/Los_Angeles")
NOW = datetime(2030, 9, 5, 2, 0, tzinfo=UTC)  # Wednesday evening, September 4, on campus
SITE = "https://www.example.edu"


def course(code, title, units, prerequisites="", **more):
    more = {"prerequisites_known": True, "url": f"{SITE}/{code.replace(' ', '')}"} | more
    return Course(code=code, title=title, units=units, prerequisites=prerequisites, **more)


def section(code, number, days, start, end, instructor, **more):
    hours = {"start_time": time(*start), "end_time": time(*end)}
    return Section(
        term="Fall 2030", code=code, section=number, days=days, instructor=instructor, **hours, **more
    )


def dated(term, name, start, end=None, **more):
    return AcademicDate(term=term, name=name, start=date(*start), end=end and date(*end), **more)


def event(title, day, hour, **more):
    return Event(title=title, start=datetime(2030, 9, day, hour, tzinfo=ZONE), **more)


def records():
    return [
        course("CS 110", "Introduction to Programming", "4", description="Variables and loops."),
        course("CS 210", "Data Structures", "3", "CS 110 with a grade of C or better"),
        course("CS 340", "Machine Learning", "5", "CS 210 and MATH 120"),
        course("CS 490", "Senior Project", "2", "Consent of instructor"),
        course("CS 540", "Advanced Machine Learning", "3", "CS 340"),
        course("MATH 120", "Calculus", "4"),
        course("PHIL 100", "Philosophy", "3"),
        course("PHIL 330", "Philosophy of Mind", "3"),
        course("ART 101", "Drawing", "", prerequisites_known=False),
        Program(name="Computer Science", degree="BS", units="120", required_courses=["CS 110", "CS 210"]),
        Program(name="Computer Science", degree="Minor", units="21", requirements="- Any three CS courses"),
        section("CS 340", "01", "MW", (10, 0), (11, 15), "Okafor, Ngozi", seats_open=0, waitlist=4),
        section("CS 340", "02", "TR", (18, 0), (19, 15), "Lindqvist, Per", capacity=30, enrolled=22),
        section("MATH 120", "01", "MW", (11, 0), (12, 0), "Lindqvist, Per"),
        section("GEO 100", "01", "MW", (11, 15), (12, 0), "Staff", title="Physical Geography"),
        dated("Fall 2030", "Instruction begins", (2030, 8, 22)),
        dated("Fall 2030", "Instruction begins", (2030, 8, 12), audience="Law School"),
        dated("Fall 2030", "Semester begins for faculty", (2030, 8, 19)),
        dated("Fall 2030", "Last day to apply for graduation", (2030, 10, 1)),
        dated("Fall 2030", "Thanksgiving Day", (2030, 11, 28)),
        dated("Winter 2031", "Employees must use personal leave or vacation hours", (2030, 12, 31)),
        dated("Fall 2030", "Instruction ends", (2030, 12, 6)),
        dated("Fall 2030", "Final exams", (2030, 12, 9), (2030, 12, 13)),
        dated("Spring 2031", "Instruction begins", (2031, 1, 21)),
        dated("Spring 2031", "Spring recess", (2031, 3, 29), (2031, 4, 4)),
        dated("Spring 2031", "Final exams", (2031, 5, 12), (2031, 5, 16)),
        event("Poetry Reading", 4, 20),
        event("Jazz Concert", 7, 19, location="Recital Hall", categories=["Music"]),
        event("Fun Run", 8, 23, cancelled=True),
        event("Career Fair", 9, 0),
        event("Spring Career Expo", 20, 9),
        Place(name="Hartwell Hall", number="08", aliases=["The Cube"], latitude=34.05, longitude=-117.82),
        Place(name="Science Library", address="1 Oak Way"),
        Place(name="Music Library", address="2 Elm Way"),
        Person(name="Ngozi Okafor", title="Professor and Chair", department="Computer Science",
               email="nokafor@example.edu", office="8-114", office_hours="Tue 2-4 PM"),
        Person(name="Per Lindqvist", title="Associate Chair", department="Computer Science", phone="x0101"),
        Person(name="Ana Reyes", department="Chemistry", email="areyes@example.edu"),
        Person(name="Luis Reyes", department="History", email="lreyes@example.edu"),
        Aid(name="Marlow Scholarship", amount="$2,000", department="College of Engineering"),
        Aid(name="Bridge Builders Scholarship", amount="$500", eligibility="Civil engineering majors"),
        Aid(name="Quill Scholarship", deadline="March 2", department="English"),
    ]  # fmt: skip


@pytest.fixture
def campus(db, monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: NOW)
    Profile(pk=1, time_zone=ZONE.key).save()
    store.replace(Source.feed("registrar", "Registrar", f"{SITE}/registrar"), records())


@pytest.fixture
def call(campus):
    return lambda tool, **arguments: TOOLS[tool].call(arguments).result.as_json()
