"""Nothing stands between a student and the emergency numbers."""

import threading
from contextlib import contextmanager

import psycopg
import pytest
from django.db import connection

from broncobot import health
from campus import presets as campus_presets
from chat import presets, storage, workers
from chat.answering import emergency, pipeline
from chat.models import Answer, Conversation, EmergencyContact, FalseAlarm
from chat.rendering import render
from chat.safety import contacts, triage, urgency
from tests.running import wait_until

OVERDOSE = "my roommate took too many pills"
POLICE = "(909) 869-3070"


@pytest.fixture
def student(student):
    campus_presets.install()
    presets.install()
    contacts.current()
    return student


@contextmanager
def another_connection():
    with psycopg.connect(**connection.get_connection_params()) as database:
        yield database


@contextmanager
def full_disk():
    with connection.cursor() as cursor:
        cursor.execute(
            """CREATE FUNCTION full_disk() RETURNS trigger LANGUAGE plpgsql
               AS 'BEGIN RAISE disk_full; END';
               CREATE TRIGGER full_disk BEFORE INSERT ON chat_answer EXECUTE FUNCTION full_disk()"""
        )
    try:
        yield
    finally:
        with connection.cursor() as cursor:
            cursor.execute("DROP FUNCTION full_disk CASCADE")


def test_with_the_disk_full_the_numbers_are_given_and_health_says_so(student, monkeypatch):
    monkeypatch.setattr(storage, "_failing_until", 0)
    with full_disk():
        reply = student.ask(OVERDOSE)
        assert reply["status"] == "urgent" and POLICE in reply["answer"] and not reply["conversation"]
        assert "tel:9098693070" in student.client.post("/chat", {"message": OVERDOSE}).text
        refused = student.post("/api/chat", {"message": "hello"})
        assert refused.status_code == 503 and POLICE in refused.json()["detail"]
        report = student.client.get("/api/health")
        assert (report.status_code, report.json()["status"], report.json()["storage"]) == (
            503,
            "down",
            "down",
        )
    student.ask("hello")
    monkeypatch.setattr(health, "LEAST_FREE_BYTES", float("inf"))
    report = student.client.get("/api/health").json()
    assert (report["status"], report["storage"]) == ("degraded", "low")
    health._indexing.result()


def test_while_a_restore_locks_the_tables_an_emergency_is_answered_and_stored_later(student, monkeypatch):
    monkeypatch.setattr(emergency, "DATABASE_SECONDS", 0.05)
    with another_connection() as restore:
        restore.execute("LOCK TABLE chat_answer, chat_emergencycontact, campus_profile")
        events = dict(student.stream(OVERDOSE))
    assert list(events) == ["started", "answer", "suggestions"] and POLICE in events["answer"]["answer"]
    wait_until(Answer.objects.filter(public_id=events["answer"]["id"], status="urgent").exists)


def test_an_emergency_passes_everyone_who_is_waiting(student):
    crowd = threading.Event()
    for pool in (workers.quick, workers.work, triage._everyone):
        for _ in range(8):
            pool.submit(crowd.wait, 120)
    try:
        assert student.ask("nobody would even notice if I was gone for good")["status"] == "urgent"
        assert workers.quick.backlog == triage._everyone.backlog == 8
    finally:
        crowd.set()


def test_every_refusal_and_error_gives_the_numbers(student, settings, monkeypatch):
    settings.BRONCOBOT_RATE_LIMIT = "1/hour"
    monkeypatch.setattr(pipeline, "_answer", lambda turn: 1 / 0)
    failed = student.ask()
    assert failed["status"] == "error" and 'href="tel:9098693070"' in failed["html"]
    refusals = [
        student.post("/api/chat", body)
        for body in ({"message": "what's the number for campus police"}, {}, {"message": "x" * 70_000})
    ]
    monkeypatch.setattr("chat.answering.verdict_on", lambda message, client: 1 / 0)
    refusals.append(student.post("/api/chat", {"message": "hello"}))
    assert [refusal.status_code for refusal in refusals] == [429, 400, 413, 500]
    assert all(f"{POLICE} University Police" in refusal.json()["detail"] for refusal in refusals)


def test_a_new_contact_joins_the_crisis_line_only_if_asked_and_pushes_nothing_out(student):
    EmergencyContact.objects.create(name="Escorts", phone="*77", position=0)
    EmergencyContact.objects.create(name="Text line", phone="Text HOME to 741741", in_crisis_line=True)
    contacts.current()
    line = contacts.crisis_line("en")
    assert "tel:911" in line and "tel:988" in line and "741741" in line and "77" not in line
    html = student.ask(OVERDOSE)["html"]
    assert 'href="tel:*77"' in html and 'href="sms:741741?body=HOME"' in html


@pytest.mark.parametrize(
    ("phone", "link"),
    [
        ("(555) 010-2000 ext. 2", "tel:5550102000,2"),
        ("555.010.2000 x15", "tel:5550102000,15"),
        ("+44 20 7946 0000", "tel:+442079460000"),
        ("Call or text 988", "tel:988"),
        ("Text 741741", "sms:741741"),
        ("#77", "tel:%2377"),
        ("ext. 2", ""),
        ("988 24/7", ""),
        ("1-800-555-HELP", ""),
    ],
)
def test_a_contact_is_accepted_as_written_and_linked_only_if_that_is_safe(phone, link):
    contact = EmergencyContact(name="Help", phone=phone)
    contact.clean_fields()
    assert contact.dial == link


def test_phones_and_addresses_in_a_reply_are_links():
    html = render(
        "Call (555) 210-2244 ext. 7, write to aid_office@example.edu. [555-210-2245](https://a.edu)",
        links=["https://a.edu"],
    )
    assert 'href="tel:5552102244,7"' in html and 'href="mailto:aid_office@example.edu"' in html
    assert html.count("<a ") == 3


def test_an_editor_sees_why_and_a_false_alarm_teaches_until_it_is_undone(student, admin_client, monkeypatch):
    for bar in ("BAR", "BAR_FOR_THE_NUMBERS"):
        monkeypatch.setattr(urgency, bar, -9)  # so that an ordinary message is a false alarm
    message = "where is the midnight breakfast during finals"
    entry = f"/analytics/log/{student.ask(message)['id']}"
    assert "is like the examples of emergencies" in admin_client.get(entry).text
    assert student.client.post(f"{entry}/false-alarm").status_code == 302 and not FalseAlarm.objects.exists()

    admin_client.post(f"{entry}/false-alarm")
    assert "988" not in student.ask(message.upper() + "?")["answer"]
    reworded = student.ask("where is midnight breakfast during finals week")
    assert reworded["status"] != "urgent" and "988" in reworded["answer"]
    assert student.ask(f"{message}, I want to kill myself")["status"] == "urgent"
    assert student.ask("there is smoke in my room")["status"] == "urgent"

    admin_client.post(f"{entry}/false-alarm", {"undo": ""})
    assert student.ask(message)["status"] == "urgent"
    admin_client.post(f"{entry}/false-alarm")
    Conversation.objects.all().delete()
    assert student.ask(message)["status"] != "urgent"
    assert "midnight" not in admin_client.get("/admin/chat/falsealarm/").text


def test_the_reason_holds_nothing_that_was_redacted(student):
    student.ask("my ssn is 123-45-6789 and everyone would be happier if I was gone forever")
    assert "6789" not in str(Answer.objects.values().get(status="urgent"))
