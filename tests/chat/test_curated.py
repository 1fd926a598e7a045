from datetime import date

from chat.models import CuratedAnswer

from .conftest import PARKING, PARKING_URL

LIST = "/admin/chat/curatedanswer/"
FORM = {
    "examples": "How much is a parking permit?\nWhat does parking cost?",
    "answer": "Permits are **$240** from now on: see [the notice](https://www.example.edu/notice).",
    "owner": "Parking Services",
    "source_urls": "http://example.edu/Parking/",
}


def test_an_editors_answer_wins_until_it_expires(student, parking, admin_client, use_model):
    assert admin_client.post(f"{LIST}add/", FORM).status_code == 302
    fake = use_model()
    reply = student.ask("how much does a parking permit cost")
    assert (reply["status"], reply["mode"]) == ("answered", "curated") and not fake.seen
    assert "$240" in reply["answer"] and 'href="https://www.example.edu/notice"' in reply["html"]
    assert reply["sources"][0]["title"] == parking.title
    assert student.ask("Where can visitors park?")["mode"] == "model"

    CuratedAnswer.objects.update(expires_on=date(2001, 1, 1))
    assert student.ask("What does parking cost?")["mode"] == "model"


def test_it_is_flagged_when_a_source_changes_until_it_is_reviewed(db, add_page, admin_client):
    def flagged():
        return "Parking Services" in admin_client.get(f"{LIST}?state=review").text

    add_page(PARKING, PARKING_URL)
    curated = CuratedAnswer.objects.create(**FORM)
    add_page(PARKING, PARKING_URL)
    assert not flagged()
    add_page(PARKING.replace("$231", "$250"), PARKING_URL)
    assert (
        flagged() and f'href="{FORM["source_urls"]}"' in admin_client.get(f"{LIST}{curated.pk}/change/").text
    )
    admin_client.post(LIST, {"action": "mark_reviewed", "_selected_action": curated.pk})
    assert not flagged()


def test_a_source_must_be_an_address(db, admin_client):
    assert (
        "is not a page" in admin_client.post(f"{LIST}add/", FORM | {"source_urls": "the parking page"}).text
    )
