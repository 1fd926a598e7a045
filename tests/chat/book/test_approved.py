from datetime import date

import pytest

from chat import drafting
from chat.models import Answer, CuratedAnswer
from corpus import lifecycle
from corpus.models import Document

from ..conftest import PARKING, PARKING_URL, QUESTION

LIST = "/admin/chat/curatedanswer/"
FORM = {
    "examples": "How much is a parking permit?\nWhat does a parking permit cost?",
    "answer": "Students pay **$231** each semester: see [the notice](https://www.example.edu/notice).",
    "owner": "Parking Services",
    "source_urls": "http://example.edu/Parking/",
}


@pytest.fixture
def approved(parking, admin_client):
    assert admin_client.post(f"{LIST}add/", FORM).status_code == 302
    return CuratedAnswer.objects.get()


def test_an_editors_answer_wins_until_it_expires(student, parking, approved, use_model):
    fake = use_model()
    reply = student.ask("price of a semester parking pass")
    assert (reply["status"], reply["mode"]) == ("answered", "curated") and not fake.seen
    assert "Approved by Parking Services" in reply["answer"]
    assert 'href="https://www.example.edu/notice"' in reply["html"]
    assert (reply["sources"][0]["title"], reply["sources"][0]["quote"]) == (
        parking.title,
        "A student parking permit costs $231 a semester.",
    )
    assert Answer.objects.get().entry == approved.standard == "parking-permit-cost"
    assert reply["steps"][0]["query"].startswith("parking-permit-cost: means")
    assert student.ask("How much is a staff parking permit?")["mode"] != "curated"

    CuratedAnswer.objects.update(expires_on=date(2001, 1, 1))
    assert student.ask()["mode"] == "model"


def test_a_changed_price_holds_it_until_it_is_reviewed(student, approved, add_page, admin_client):
    add_page(PARKING.replace("costs $231", "now costs $231").replace("Lot K", "Lot M"), PARKING_URL)
    assert student.ask()["mode"] == "curated" and "held until" not in admin_client.get("/admin/").text

    add_page(PARKING.replace("$231", "$250") + "\nTowing is $231.", PARKING_URL)
    assert "1 approved answer is held until reviewed" in admin_client.get("/admin/").text
    reply = student.ask()
    assert reply["mode"] == "quoted" and "$250" in reply["answer"]
    (row,) = admin_client.get(f"{LIST}?state=review").context["rows"]
    assert row["entry"].curated.problem == "Its sources no longer say: $231"

    admin_client.post(f"{LIST}{approved.key}/decide/", {"action": "confirm", "seen": row["seen"]})
    assert student.ask()["mode"] == "curated"


def test_it_is_held_while_its_source_is_hidden(student, approved):
    lifecycle.hide(Document.objects.all())
    assert student.ask()["mode"] != "curated"
    lifecycle.restore(Document.objects.all())
    assert student.ask()["mode"] == "curated"


def test_a_rule_that_is_turned_round_holds_it(student, add_page, admin_client):
    rule = "# Boats\n\nKayaks may be taken past the harbor wall. The boathouse is beside the lake."
    add_page(rule, PARKING_URL)
    asked = "Can I take a kayak out of the harbor?"
    admin_client.post(
        f"{LIST}add/", FORM | {"examples": asked, "answer": "Kayaks may be taken past the harbor wall."}
    )
    assert student.ask(asked)["mode"] == "curated"
    add_page(rule.replace("may be", "may not be"), PARKING_URL)
    assert student.ask(asked)["mode"] != "curated"


def test_a_fact_that_was_never_on_the_page_is_the_editors_own(student, parking, add_page, admin_client):
    admin_client.post(f"{LIST}add/", FORM | {"answer": "From now on they are $240."})
    add_page(PARKING.replace("Lot K", "Lot M"), PARKING_URL)
    reply = student.ask()
    assert "$240" in reply["answer"] and "$240" not in str(reply["sources"])


@pytest.mark.parametrize("asked", [FORM["examples"], "Where can I rent a kayak?"])
def test_a_second_entry_for_a_question_is_refused(db, admin_client, asked):
    admin_client.post(f"{LIST}add/", FORM | {"examples": asked})
    again = admin_client.post(f"{LIST}add/", FORM | {"examples": asked.upper()})
    assert "has this question" in again.text and CuratedAnswer.objects.count() == 1


def test_of_two_stored_answers_to_one_question_the_later_stays_in_use(student, parking):
    older = CuratedAnswer.objects.create(**FORM | {"answer": "It was $200."})
    CuratedAnswer.objects.create(**FORM | {"examples": QUESTION, "owner": "jo@example.edu"})
    drafting.work(seconds=0)
    assert list(CuratedAnswer.objects.filter(off=True)) == [older]
    reply = student.ask("What does a parking permit cost?")
    assert "$231" in reply["answer"] and "jo@" not in reply["answer"]


def test_only_a_public_wording_is_suggested(student, parking):
    private = "can i get a cheaper parking permit, i am broke since my divorce"
    curated = CuratedAnswer.objects.create(examples=private, answer="Ask for a discount.", owner="Parking")
    assert student.ask()["suggestions"] == []
    curated.question = "Is there a discount on parking for low incomes?"
    curated.save()
    reply = student.ask()
    assert (reply["mode"], reply["status"], reply["suggestions"]) == (
        "quoted",
        "answered",
        [curated.question],
    )


def test_a_stale_form_is_refused_with_the_other_change(approved, admin_client):
    form = FORM | {"opened_as-answer": "An older answer.", "answer": "Mine."}
    assert "Nothing was saved" in admin_client.post(f"{LIST}{approved.pk}/change/", form).text
    assert CuratedAnswer.objects.get().answer == FORM["answer"]


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"source_urls": "the parking page"}, "is not a page"),
        ({"examples": ""}, "Choose a standard question"),
    ],
)
def test_a_bad_form_names_the_cause(db, admin_client, change, said):
    assert said in admin_client.post(f"{LIST}add/", FORM | change).text
