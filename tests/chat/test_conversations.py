import threading
from datetime import timedelta

import pytest
from django.utils import timezone

from chat import tasks
from chat.answering import receive
from chat.models import Answer, Conversation, Feedback
from chat.workers import spawn
from tests.running import wait_until

MINE, THEIRS = {"X-Visitor": "m" * 20}, {"X-Visitor": "t" * 20}


def test_a_visitor_lists_reads_renames_and_deletes_only_their_own(student):
    client = student.client
    first = student.ask("hello", headers=MINE)
    token = first["conversation"]
    url = f"/api/conversations/{token}"
    student.ask("thanks", token, headers=MINE)
    student.ask("hi")

    for stranger in (THEIRS, {}):
        assert client.get("/api/conversations", headers=stranger).json() == {"conversations": []}
        assert client.get(url, headers=stranger).status_code == 404
        assert client.get(f"/api/answers/{first['id']}", headers=stranger).status_code == 404
        assert client.delete(url, headers=stranger).status_code == 404
        assert (
            student.post("/api/chat", {"message": "hi", "conversation": token}, headers=stranger).status_code
            == 404
        )

    assert [a["question"] for a in client.get(url, headers=MINE).json()["answers"]] == ["hello", "thanks"]
    client.patch(url, {"title": "Aid for SSN 123-45-6789"}, "application/json", headers=MINE)
    [listed] = client.get("/api/conversations", headers=MINE).json()["conversations"]
    assert listed["title"].startswith("Aid for") and "6789" not in listed["title"]
    assert client.delete(url, headers=MINE).status_code == 204
    assert [answer.question for answer in Answer.objects.all()] == ["hi"]


def test_a_second_vote_replaces_the_first_and_its_comment_is_redacted(student):
    answer = student.ask("hello")["id"]
    student.post("/api/feedback", {"answer": answer, "helpful": True, "comment": "great"})
    student.post("/api/feedback", {"answer": answer, "helpful": False, "comment": "wrong, SSN 123-45-6789"})
    vote = Feedback.objects.get()
    assert not vote.helpful and vote.comment.startswith("wrong") and "6789" not in vote.comment
    assert student.client.get(f"/api/answers/{answer}").json()["helpful"] is False
    assert (
        student.post("/api/feedback", {"answer": answer, "helpful": True, "comment": "\0"}).status_code == 400
    )
    Answer.objects.all().delete()
    assert student.post("/api/feedback", {"answer": answer, "helpful": True}).status_code == 404


@pytest.mark.parametrize(("asker", "refusal"), [(MINE, 404), ({}, 403)])
def test_nobody_else_can_replace_a_vote(student, asker, refusal):
    vote = {"answer": student.ask("hello", headers=asker)["id"], "helpful": True, "comment": "mine"}
    assert student.post("/api/feedback", vote, headers=asker).status_code == 200
    for stranger in ({"headers": THEIRS}, {"REMOTE_ADDR": "203.0.113.9"}):
        assert student.post("/api/feedback", vote | {"comment": "theirs"}, **stranger).status_code == refusal
    assert Feedback.objects.get().comment == "mine"


@pytest.mark.parametrize(("stopped", "status"), [(False, "error"), (True, "stopped")])
def test_an_answer_whose_server_died_ends_within_seconds(student, stopped, status):
    answer = Conversation.objects.create().answers.create(text="So far.", stop_requested=stopped)
    Answer.objects.update(alive_at=timezone.now() - timedelta(seconds=10))
    ended = student.client.get(f"/api/answers/{answer.public_id}").json()
    assert ended["status"] == status and ("So far." if stopped else "tel:988") in ended["html"]


def test_a_slow_answer_is_not_taken_for_abandoned(student, use_model):
    use_model(lambda seen: [gate])
    gate = threading.Event()
    try:
        finished = spawn(receive("How much is parking?")).result().finished
        Answer.objects.update(alive_at=(silent_since := timezone.now() - timedelta(seconds=5)))
        wait_until(Answer.objects.filter(status="running", alive_at__gt=silent_since).exists)
    finally:
        gate.set()
    finished.result()


def test_a_long_conversation_comes_back_whole(student):
    conversation = Conversation.objects.create()
    Answer.objects.bulk_create(Answer(conversation=conversation, status="answered") for _ in range(101))
    assert len(student.client.get(f"/api/conversations/{conversation.token}").json()["answers"]) == 101


def test_beat_forgets_old_conversations_and_closes_abandoned_answers(db, settings, monkeypatch):
    monkeypatch.setattr(tasks.forget_old_conversations, "delay", tasks.forget_old_conversations)
    now, settings.BRONCOBOT_RETENTION_DAYS = timezone.now(), 30
    for question, age in [
        ("old", timedelta(days=31)),
        ("abandoned", timedelta(days=29)),
        ("new", timedelta()),
    ]:
        Conversation.objects.create(updated_at=now - age).answers.create(
            question=question, created_at=now - age, alive_at=now - age + timedelta(hours=1)
        )
    tasks.tick()
    assert dict(Answer.objects.values_list("question", "status")) == {"abandoned": "error", "new": "running"}
