"""When an answer offers a person, and when a notice leads it."""

from datetime import timedelta

import pytest
from django.utils import timezone

from campus.models import Office
from chat.models import CuratedAnswer
from chat.standards.standard import standards
from helpdesk.models import Handoff, Notice

from .conftest import editor

UNKNOWN = (
    "How do I reserve the campus observatory telescope?",
    "Does the university lend kayaks to students?",
)


def offer(answer):
    return next((card for card in answer["cards"] if card["type"] == "handoff"), None)


@pytest.mark.parametrize(
    "said", ["can you have someone call me back?", "prefiero hablar con una persona real"]
)
def test_asking_for_a_person_gets_the_office_of_the_conversation(student, parking, said):
    office = Office.objects.create(kind="parking", name="Parking", phone="555-010-2244", hours="24/7")
    editor("pat", office)
    first = student.ask()
    card = offer(student.ask(said, first["conversation"]))
    assert not offer(first)
    assert (card["phone"], card["open_now"], card["can_send"]) == ("555-010-2244", True, True)
    assert card["draft"].splitlines() == [first["question"], said]
    student.post("/api/handoffs", {"conversation": first["conversation"], "message": card["draft"]})
    assert Handoff.objects.get().office == office


def test_an_office_with_no_staff_gives_contacts_alone(student, housing, aid):
    editor("hana", housing)
    card = offer(student.ask("I need to talk to somebody in financial aid"))
    assert (card["name"], card["can_send"], card["open_now"]) == ("Financial Aid", False, None)
    assert offer(student.ask("talk to a human"))["offices"] == [{"id": housing.pk, "name": "Housing"}]
    assert offer(student.ask("talk to a human", headers={"X-Office": "housing"}))["name"] == "Housing"


def test_the_second_reply_that_does_not_help_offers_a_person(student, parking):
    first = student.ask(UNKNOWN[0])
    assert not offer(first)
    assert offer(student.ask(UNKNOWN[1], first["conversation"]))

    good = student.ask()
    student.post("/api/feedback", {"answer": good["id"], "helpful": False})
    assert offer(student.ask(UNKNOWN[0], good["conversation"]))


def test_a_notice_leads_what_it_bears_on_until_it_ends(student, parking, housing):
    ends = timezone.now() + timedelta(hours=1)
    Notice.objects.create(text="Campus is closed today.", spanish_text="El campus cierra hoy.", ends_at=ends)
    Notice.objects.create(text="Our front desk is closed all week.", office=housing, ends_at=ends)
    for question in ("do i have class tomorrow", "is the gym open"):
        answer = student.ask(question)["answer"]
        assert "Campus is closed today" in answer.splitlines()[0] and "front desk" not in answer
    assert "El campus cierra hoy" in student.ask("¿hay clases mañana?")["answer"]
    assert "front desk" in student.ask("is the housing office open?")["answer"]
    assert "closed" not in student.ask()["answer"]

    Notice.objects.update(ends_at=timezone.now())
    assert "closed" not in student.ask("is the gym open")["answer"]


def test_an_offices_widget_prefers_that_office_but_answers_for_the_others(
    student, parking, housing, aid, add_page
):
    for office, how in ((housing, "on the housing portal"), (aid, "by filing the FAFSA")):
        text = f"# {office}\n\n## How to apply\n\nApply for {office.name.lower()} {how} by March 2."
        add_page(text, f"{office.addresses}/apply")
    for office in (housing, aid):
        answer = student.ask("how do I apply?", headers={"X-Office": office.kind})
        assert answer["sources"][0]["url"] == f"{office.addresses}/apply"
    assert "$231" in student.ask(headers={"X-Office": "housing"})["answer"]


def test_a_question_for_a_contact_detail_is_still_answered(student, housing):
    assert "555-010-3000" in student.ask("housing office phone number")["answer"]


def test_an_offices_answered_questions_lead_its_widget(student, housing):
    standard = next(one for one in standards().values() if one.office == "housing")
    CuratedAnswer.objects.create(standard=standard.id, answer="On the portal.", owner="Housing")
    for office, expected in (("housing", [[standard.asks]]), ("", [])):
        shown = student.client.get("/chat", headers={"X-Office": office}).context["categories"]
        assert [card.questions for card in shown] == expected
