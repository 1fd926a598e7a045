from datetime import datetime, timedelta

import pytest
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from campus import store
from campus.lookups.periods import find_period
from campus.models import Person, Source
from chat.tools import BadArgumentsError
from chat.tools.registry import TOOLS, offered
from corpus import lifecycle
from corpus.language.semesters import Term, find_terms
from corpus.models import Document

from .conftest import NOW, SITE, ZONE, course, section


def test_a_tool_is_offered_only_where_it_has_data(db):
    assert {tool.name for tool in offered()} == {"search_corpus", "read_page"}
    store.replace(Source.file("people", "staff.csv"), [Person(name="Ana Reyes")])
    assert {tool.name for tool in offered()} == {"search_corpus", "read_page", "find_person"}


def test_a_tool_that_finds_nothing_returns_passages_from_search(call, add_page):
    add_page("# Observatory\n\nThe observatory is on the roof of the physics wing.", f"{SITE}/sky")
    result = call("find_place", name="observatory")
    assert result["found"] is False
    assert result["passages"][0]["url"] == f"{SITE}/sky"


def test_eligibility_is_yes_no_or_unknown_over_http(student, campus):
    def check(course, *completed):
        reply = student.post(
            "/api/tools/check_eligibility", {"course": course, "completed": completed}
        ).json()
        return reply["eligible"], reply["missing"]

    assert check("cs340", "cs-210", "Calculus") == ("yes", [])
    assert check("CS 340", "CS 210") == ("no", ["MATH 120"])
    assert check("CS 490")[0] == check("ART 101")[0] == check("CS 999")[0] == "unknown"


def test_a_grade_below_the_minimum_does_not_count(call):
    assert call("check_eligibility", course="CS 210", completed=["CS 110"])["assumed"]
    assert call("check_eligibility", course="CS 210", grades={"CS 110": "D"})["eligible"] == "no"


def test_a_chain_is_traced_to_its_start_and_drawn(call):
    result = call("trace_prerequisites", course="CS 540")
    assert result["steps_back"] == [["CS 340"], ["CS 210", "MATH 120"], ["CS 110"]]
    assert {"from": "CS 110", "to": "CS 210", "kind": "required"} in result["cards"][0]["edges"]
    assert call("course_unlocks", course="data structures")["unlocks"] == ["CS 340"]


def test_consent_does_not_draw_required_courses_as_alternatives(call):
    needs = "CS 110 and MATH 120; or consent of instructor"
    store.replace(Source.file("courses", "zoo.csv"), [course("ZOO 3", "Models", "1", needs)])
    edges = call("trace_prerequisites", course="ZOO 3")["cards"][0]["edges"]
    assert [edge["kind"] for edge in edges] == ["required", "required"]


def test_courses_that_require_each_other_end_the_chain(call):
    store.replace(
        Source.file("courses", "loop.csv"),
        [course("ZOO 1", "A", "1", "ZOO 2"), course("ZOO 2", "B", "1", "ZOO 1")],
    )
    assert call("trace_prerequisites", course="ZOO 1")["steps_back"] == [["ZOO 2"]]


def test_courses_are_found_by_topic_and_level_and_compared(call):
    assert [c["code"] for c in call("find_courses", topic="machine learning")["courses"]] == [
        "CS 340",
        "CS 540",
    ]
    assert call("find_courses", topic="machine learning", level="graduate")["courses"][0]["code"] == "CS 540"
    assert call("compare_courses", courses=["CS 110", "CS 340"])["total_units"] == 9


def test_a_subject_s_courses_are_counted_and_narrowed(call):
    assert call("find_courses", subject="cs")["count"] == 5
    assert [c["code"] for c in call("find_courses", subject="CS", units=3, level="lower")["courses"]] == [
        "CS 210"
    ]


def test_a_restriction_in_the_description_is_told_with_the_prerequisites(campus):
    seminar = course("ZOO 9", "Seminar", "1", description="Talks. Enrollment is restricted to seniors.")
    store.replace(Source.file("courses", "zoo.csv"), [seminar])
    found = TOOLS["look_up_course"].call({"course": "ZOO 9", "detail": "prerequisites"}).result.finding
    assert "restricted to seniors" in found.statements[0].markdown


def test_an_event_that_is_just_over_is_given_as_such(campus, monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: NOW + timedelta(days=10))
    found = TOOLS["find_events"].call({"topic": "jazz"}).result.finding
    assert (found.sure, found.data["events"][0]["title"]) == (False, "Jazz Concert")


def test_a_programme_is_a_bachelors_unless_another_award_is_named(call):
    [major] = call("program_requirements", program="CS", completed=["cs110"])["programs"]
    assert (major["degree"], major["remaining"]) == ("BS", ["CS 210"])
    assert call("program_requirements", program="minor in computer science")["programs"][0]["units"] == "21"


def test_sections_are_narrowed_by_day_time_instructor_and_seats(call):
    def numbers(**filters):
        return [(s["code"], s["section"]) for s in call("find_sections", **filters)["sections"]]

    evening = [("CS 340", "02")]
    assert numbers(course="CS 340", days=["Thursday"]) == numbers(course="CS", after="17:00") == evening
    assert numbers(course="CS 340", open_only=True) == evening
    assert numbers(instructor="lindquist") == [*evening, ("MATH 120", "01")]
    assert numbers(course="GEO 100") == [("GEO 100", "01")]
    assert call("find_sections", course="CS 340", term="Spring 2031")["found"] is False


def test_classes_clash_only_if_they_overlap_on_a_shared_day(call):
    result = call("check_time_clashes", classes=["CS 340", "MATH 120 section 1"])
    assert result["clashes"] == [["CS 340 section 01", "MATH 120 section 01"]]
    assert call("check_time_clashes", classes=["CS 340-01", "GEO 100"])["clashes"] == []


def test_dates_are_the_next_ones_for_students_and_counted_in_campus_time(call):
    [finals] = call("academic_dates", event="finals")["dates"]
    assert (finals["start"], finals["days_from_today"]) == ("2030-12-09", 96)
    assert [d["start"] for d in call("academic_dates", event="classes start", term="fall")["dates"]] == [
        "2030-08-22"
    ]
    assert call("academic_dates", event="law school starts", term="fall")["dates"][0]["start"] == "2030-08-12"
    assert call("days_between", start="fall 2030 classes end", end="2031-01-01")["spans"][0]["days"] == 26


def test_events_are_found_by_campus_time_and_topic(call):
    def titles(**arguments):
        return [event["title"] for event in call("find_events", **arguments)["events"]]

    assert titles(when="this weekend") == ["Jazz Concert", "Fun Run"]
    assert titles(when="tonight") == ["Poetry Reading"]
    assert titles(topic="music") == ["Jazz Concert"]
    result = call("find_events", when="sunday")
    assert result["passages"][0]["text"].startswith("Cancelled")
    assert result["cards"] == []


@pytest.mark.parametrize("name", ["hartwel hall", "Building 8", "the cube"])
def test_a_place_is_found_by_name_number_or_alias_with_a_map(call, name):
    [place] = call("find_place", name=name)["places"]
    assert "mlat=34.050000&mlon=-117.820000" in place["map"]


def test_people_are_found_misspelt_by_department_or_by_post(call):
    def names(**arguments):
        return [person["name"] for person in call("find_person", **arguments)["people"]]

    assert names(name="Dr. Okafro") == names(post="chair", department="CS") == ["Ngozi Okafor"]
    assert names(name="Reyes") == ["Ana Reyes", "Luis Reyes"]
    assert names(name="Reyes", department="chem") == ["Ana Reyes"]


def test_both_phones_are_given_until_the_page_with_one_is_hidden(call, add_page):
    for path, phone in (("old", "555-0177"), ("new", "555-0188")):
        page = add_page(f"# Staff\n\nThe {path} list of everyone who works in this office.", f"{SITE}/{path}")
        store.replace(Source.page(page), [Person(name="Mira Voss", phone=phone)])
    assert call("find_person", name="Voss")["people"][0]["phone_on_other_pages"] == ["555-0188"]
    lifecycle.hide(Document.objects.filter(pk=page.pk))
    assert "555-0188" not in str(call("find_person", name="Voss"))


def test_aid_is_found_by_department_or_by_who_may_apply(call):
    names = [aid["name"] for aid in call("find_aid", query="engineering scholarships")["aid"]]
    assert names == ["Marlow Scholarship", "Bridge Builders Scholarship"]


@pytest.mark.parametrize(
    ("tool", "arguments", "field"),
    [
        ("check_eligibility", {"course": "CS 340", "completed": "CS 210"}, "completed"),
        ("find_sections", {"days": ["Someday"]}, "days.0"),
        ("find_events", {"when": "February 31"}, "when"),
        ("look_up_course", {"course": "\0"}, "course"),
        ("find_person", {}, "name"),
    ],
)
def test_a_bad_argument_is_named(db, tool, arguments, field):
    with pytest.raises(BadArgumentsError, match=field):
        TOOLS[tool].call(arguments)


@pytest.mark.parametrize("said", ["Fall 2030", "fa30", "autumn '30", "2030 fall", "fall semester of 2030"])
def test_a_term_is_read_however_it_is_spelt(said):
    assert Term.named(said) == Term("Fall", 2030)


@given(st.lists(st.sampled_from(["next", "this", "week", "weekend", "may", "in", "feb", "31", "13/45", "to",
    "9999-12-31", "2030", "fall", "night", "friday", "999", "days", "semester"]), max_size=6))  # fmt: skip
def test_any_words_give_a_period_that_runs_forwards_or_none(words):
    period = find_period(" ".join(words), NOW.astimezone(ZONE))
    assert period is None or (isinstance(period.start, datetime) and period.start < period.end)
    assert all(Term.named(str(term)) == term for _, term in find_terms(" ".join(words)))


def test_a_class_that_meets_in_two_rooms_is_given_both(call):
    meetings = [
        section("ZOO 1", "01", days, (9, 0), (10, 0), "Doe", room=room)
        for days, room in (("MW", "Hall 1"), ("F", "Lab 2"))
    ]
    store.replace(Source.file("sections", "zoo.csv"), meetings)
    [found] = call("find_sections", course="ZOO 1")["sections"]
    assert found["room"] == "Hall 1; Lab 2"
    assert (
        found["meets"]
        == "Monday and Wednesday 9:00 AM to 10:00 AM in Hall 1; Friday 9:00 AM to 10:00 AM in Lab 2"
    )


def test_a_detail_that_a_person_lacks_is_said_to_be_missing_beside_their_other_contacts(campus):
    found = TOOLS["find_person"].call({"name": "Lindqvist", "detail": "office_hours"}).result.finding
    assert [each.markdown for each in found.statements[1:]] == [
        "- Office hours: not listed",
        "- Phone: x0101",
    ]
    assert not found.sure
