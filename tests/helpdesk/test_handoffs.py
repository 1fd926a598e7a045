"""A student sends a question to an office, through the API and the page without JavaScript."""

from datetime import timedelta

import pytest
from django.utils import timezone

from chat.models import Answer, Conversation
from chat.tasks import forget_old_conversations
from helpdesk import queue
from helpdesk.models import AlertRecipient, Handoff, Mail, Notice
from tests.running import wait_until

from .conftest import editor


@pytest.fixture
def token(student):
    student.client.get("/chat")  # which gives the visitor a key
    return student.ask("hello")["conversation"]


def send(student, token, message="Please call me", **fields):
    return student.post("/api/handoffs", {"conversation": token, "message": message, **fields})


def test_a_request_joins_the_queue_once_and_its_reply_joins_the_conversation(student, token, housing):
    hana = editor("hana", housing)
    for office in ("housing", housing.pk):
        sent = send(student, token, "My student id is 012345678 and my heater broke", office=office)
        assert (sent.status_code, sent.json()["staffed"]) == (201, True)
    assert "012345678" not in Handoff.objects.get(office=housing).message
    assert "Sent to Housing" in student.client.get(f"/chat/{token}").text

    queue.reply(Handoff.objects.get(), hana, "<i>Someone</i> comes at noon.")
    (shown,) = student.client.get(f"/api/conversations/{token}").json()["handoffs"]
    assert [reply["signed"] for reply in shown["replies"]] == ["Housing"]
    assert "&lt;i&gt;Someone&lt;/i&gt; comes at noon." in student.client.get(f"/chat/{token}").text

    student.client.delete(f"/api/conversations/{token}")
    assert not Handoff.objects.exists()


def test_what_cannot_be_sent_is_refused(student, token, housing):
    for wrong in (
        {"message": " "},
        {"message": "x" * 2001},
        {"email": "a@b\nBcc: c@d.org"},
        {"office": "zoo"},
    ):
        assert send(student, token, **wrong).status_code == 400
    assert student.client.post(f"/chat/{token}/handoff", {"message": "No box ticked"}).status_code == 400
    assert send(student, "unknown").status_code == 404
    assert not Handoff.objects.exists()
    assert [send(student, token, f"Question {n}").status_code for n in range(6)] == [201] * 5 + [429]
    student.client.cookies.clear()
    assert send(student, token).status_code == 404


def test_no_reply_is_promised_for_an_office_with_no_staff(student, token, housing, mailbox):
    assert send(student, token, office="housing").json()["staffed"] is False
    page = student.client.get(f"/chat/{token}").text
    assert "nobody from that office reads" in page and "reply will appear" not in page
    assert not Mail.objects.exists()


def test_a_request_lasts_as_long_as_its_conversation(student, token):
    send(student, token)
    Conversation.objects.update(updated_at=timezone.now() - timedelta(days=181))
    forget_old_conversations()
    assert not Handoff.objects.exists()


def test_an_emergency_in_the_form_gets_the_contacts_and_alerts_once(student, token, mailbox):
    AlertRecipient.objects.create(name="On call", email="oncall@example.edu")
    assert "988" in send(student, token, "I want to kill myself").json()["emergency"]
    wait_until(Answer.objects.filter(status="urgent").exists)
    again = student.ask("I want to kill myself", token)
    wait_until(lambda: Answer.objects.filter(status="urgent").count() == 2)
    alert = Mail.objects.get()
    assert alert.to == "oncall@example.edu" and "kill" not in alert.body
    assert "alert" not in again["answer"]


def test_a_notice_shows_on_every_student_page_from_its_start_to_its_end(student):
    now, hour = timezone.now(), timedelta(hours=1)
    for text, start in (("Was closed", now - 2 * hour), ("Is closed", now), ("Will be closed", now + hour)):
        Notice.objects.create(text=text, starts_at=start, ends_at=start + hour)
    for path in ("/", "/chat", "/widget", "/architecture"):
        page = student.client.get(path).text
        assert "Is closed" in page and "Was closed" not in page and "Will be closed" not in page
