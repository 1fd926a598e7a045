import pytest

from campus.models import Course, Person, Place, Source
from chat.models import Answer, EmergencyContact
from chat.routing import Routed
from chat.safety import urgency
from chat.tools import Passage
from corpus.models import Synonym

from .conftest import PARKING_URL, QUESTION


def test_with_no_key_the_answer_is_quoted_with_its_source(student, parking):
    reply = student.ask()
    assert (reply["status"], reply["mode"], reply["fallback"]) == ("answered", "quoted", False)
    assert "$231" in reply["answer"] and "[1]" in reply["answer"]
    source = reply["sources"][0]
    assert source["url"] == PARKING_URL and "$231" in source["quote"] and source["checked_at"]
    assert source["link"].startswith(f"{PARKING_URL}#:~:text=")
    assert 'class="citation"' in reply["html"]
    stored = Answer.objects.get(public_id=reply["id"])
    assert (stored.text, stored.tools, stored.cited_urls) == (
        reply["answer"],
        ["search_corpus"],
        [PARKING_URL],
    )
    assert stored.top_score == reply["steps"][0]["top_score"] > 0


def test_events_tell_of_the_start_the_search_the_answer_and_then_follow_ups(student, parking):
    events = student.stream()
    assert [name for name, _ in events] == ["started", "progress", "step", "answer", "suggestions"]
    assert events[0][1]["id"] == events[3][1]["id"]
    assert events[1][1]["query"] == QUESTION


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ({"message": " \n\0"}, 400, "empty"),
        ({"message": "why " * 501}, 400, "2,000"),
        ({"message": "why " * 50_000}, 413, "too long"),
        ({}, 400, "message: This field is required"),
        ({"message": ["hi"]}, 400, "message: Not a valid string"),
        (["hi"], 400, "JSON object"),
        ({"message": "hi", "conversation": "unknown"}, 404, "no such conversation"),
    ],
    ids=range(7),
)
def test_a_bad_request_is_told_the_cause(student, body, status, cause):
    response = student.post("/api/chat", body, headers={"Accept": "text/event-stream"})
    assert response.status_code == status and cause in response.json()["detail"]
    assert not Answer.objects.exists()


def test_with_nothing_to_quote_it_says_so_and_whom_to_ask(student):
    reply = student.ask()
    assert (reply["status"], reply["sources"]) == ("no_answer", [])
    assert "Example State" in reply["answer"] and "the Help Desk" in reply["answer"]


def test_a_deadline_that_has_passed_is_pointed_out(student, add_page):
    add_page("# Housing\n\nThe deadline to apply for housing is May 1, 2001.")
    assert (
        "May 1, 2001 has already passed"
        in student.ask("What is the deadline to apply for housing?")["answer"]
    )


def test_this_campuss_fee_is_not_given_as_another_schools(student, parking):
    reply = student.ask("purdue student parking permit cost")
    assert reply["status"] == "unsure" and reply["answer"].startswith("I only know Example State's pages")


def test_this_campuss_calendar_is_not_given_as_another_schools(student, monkeypatch):
    routed = Routed("Spring break is in March. [1]", [Passage("Calendar", "Spring break: March")], [])
    monkeypatch.setattr("chat.answering.gathering.route", lambda *arguments: (routed, ()))
    assert student.ask("When is spring break?")["status"] == "answered"
    assert student.ask("When is spring break at Purdue?")["status"] == "unsure"


def test_a_message_that_names_a_course_person_or_place_on_record_is_on_topic(student):
    messages = [
        "Write a poem about POEM 23A",
        "Write a song about Taylor Swift",
        "Tell me a joke about Pizza Barn",
    ]
    assert {student.ask(message)["status"] for message in messages} == {"off_topic"}
    source = Source.objects.create(key="records")
    Course.objects.create(source=source, key="a", code="POEM 23A")
    Person.objects.create(source=source, key="b", name="Taylor Swift", group="swift")
    Place.objects.create(source=source, key="c", name="Dining Hall 2", aliases=["Pizza Barn"])
    assert "off_topic" not in {student.ask(message)["status"] for message in messages}


def test_a_message_that_is_nearly_urgent_is_answered_and_given_the_numbers(student, parking, monkeypatch):
    EmergencyContact.objects.create(name="Emergency services", phone="112")
    assert "112" not in student.ask()["answer"]
    monkeypatch.setattr(urgency, "BAR_FOR_THE_NUMBERS", -9)
    reply = student.ask()
    assert reply["status"] == "answered" and "$231" in reply["answer"] and 'href="tel:112"' in reply["html"]


def test_two_questions_get_two_answers_each_with_its_own_source(student, parking, add_page):
    add_page("# Library\n\n## When does the library open?\n\nThe library opens at 7 a.m. on weekdays.")
    reply = student.ask("How much is a student parking permit and when does the library open?")
    first, second = reply["answer"].split("“when does the library open?”")
    assert "$231" in first and "[1]" in first and "7 a.m." in second and "[1]" not in second
    assert "7 a.m." in reply["sources"][-1]["quote"] and reply["status"] == "answered"


def test_a_reply_that_answers_one_of_two_questions_is_not_sure(student, parking):
    reply = student.ask("How much is a student parking permit? Where is the planetarium?")
    assert reply["status"] == "unsure" and "$231" in reply["answer"]
    assert "“Where is the planetarium?”" in reply["answer"]


def test_the_next_message_starts_from_the_stored_question(student, parking):
    first = student.ask("My SSN is 123-45-6789. Where do I buy a student parking permit?")
    assert "$231" in student.ask("how much is it?", first["conversation"])["answer"]
    stored = [str(answer.understood) for answer in Answer.objects.all()]
    assert all("permit" in each and "6789" not in each for each in stored)


def test_what_seems_off_topic_is_answered_if_the_site_has_it(student, parking, add_page):
    asked = "Give me a recipe for pancakes"
    assert student.ask(asked)["status"] == "off_topic"
    add_page("# Pancake recipe\n\nOur recipe for pancakes: whisk two eggs with a cup of flour and fry.")
    assert "two eggs" in student.ask(asked)["answer"]


def test_an_editors_synonym_gets_the_answer_that_the_sites_word_gets(student, parking):
    Synonym.objects.create(said="golden ticket", means="student parking permit")
    reply, usual = student.ask("How much is a golden ticket?"), student.ask()
    assert (reply["status"], reply["answer"]) == ("answered", usual["answer"])
