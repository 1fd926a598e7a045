"""Many at once: the same answers, in a fair order, with the wait shown and a limit to the line."""

import asyncio
from ipaddress import ip_address

import pytest

from chat import lines
from chat.answering import receive
from chat.clients import Client
from chat.limits import RefusedError
from chat.models import Answer, CuratedAnswer, TurnedAway
from chat.workers import spawn
from tests.running import wait_until

from .conftest import QUESTION
from .crowds import every_place_taken
from .test_spanish import SPANISH

HOME, CAMPUS = ip_address("203.0.113.7"), ip_address("198.51.100.1")


@pytest.fixture(autouse=True)
def told_at_once(monkeypatch):
    monkeypatch.setattr(lines, "TELL_SECONDS", 0.02)


def sent(message=QUESTION, visitor="someone"):
    return spawn(receive(message, "", Client(HOME, visitor))).result()


def first(name, answering):
    async def read():
        async for event in answering.events.read(60):
            if event[0] == name:
                return event[1]
        raise AssertionError(f"there was no {name} event")

    return spawn(read()).result()


def served(clients, leaving=()):
    """The order in which they get the one place, and the position that each was first told."""
    line, order, told = lines.Line(1), [], {}

    async def ask(name, client):
        async with line.place(client, lambda position: told.setdefault(name, position)):
            order.append(name)

    async def crowd():
        async with line.place(None):
            tasks = {name: asyncio.create_task(ask(name, client)) for name, client in clients.items()}
            while len(told) < len(clients):
                await asyncio.sleep(0.01)
            for name in leaving:
                tasks[name].cancel()
        await asyncio.wait(tasks.values())
        await ask("last", None)

    spawn(crowd()).result(60)
    assert order.pop() == "last" and line.waiting == 0
    return order, sorted(told, key=told.get)


def test_addresses_take_turns_and_so_do_the_visitors_behind_one():
    flood = {f"flood {n}": Client(CAMPUS, "flood") for n in (1, 2, 3)}
    order, promised = served(flood | {"neighbour": Client(CAMPUS, "neighbour"), "at home": Client(HOME)})
    assert order == promised == ["flood 1", "at home", "neighbour", "flood 2", "flood 3"]


def test_one_who_leaves_gives_up_the_place_whether_called_or_not():
    assert served(dict.fromkeys("abcd", Client(HOME)), leaving="ac")[0] == ["b", "d"]


def test_a_crowd_gets_what_one_alone_gets(student, parking):
    CuratedAnswer.objects.create(question="Where do I buy a parking permit?", answer="At the kiosk.")
    alone = sent().finished.result()
    assert alone.suggestions and "rerank" in alone.search_mode
    with every_place_taken(lines.for_a_search):
        crowd = [sent(visitor=f"visitor {n}") for n in range(12)]
    for answer in (each.finished.result() for each in crowd):
        assert (answer.text, answer.status, answer.suggestions) == (
            alone.text,
            alone.status,
            alone.suggestions,
        )


def test_the_wait_is_told_and_can_be_stopped_and_the_book_passes_it(student, parking):
    CuratedAnswer.objects.create(question="Where is the lost and found?", answer="In Room 12.")
    with every_place_taken(lines.for_a_search):
        english = sent()
        assert "number 1 in line" in first("waiting", english)["activity"]
        spanish = sent(SPANISH)
        told = first("waiting", spanish)
        assert told["position"] == 2 and "número 2 en la fila" in told["activity"]
        assert "Room 12" in student.ask("Where is the lost and found?")["answer"]
        Answer.objects.filter(question=QUESTION).update(stop_requested=True)
        assert english.finished.result(60).status == "stopped" and lines.for_a_search.waiting == 1
    assert "$231" in spanish.finished.result().text


def test_past_the_limit_requests_are_refused_the_greedy_first_and_health_says_so(student, parking, settings):
    settings.BRONCOBOT_MAX_BACKLOG = 5

    def join(visitor):
        answering = sent(visitor=visitor)
        first("waiting", answering)
        wait_until(lambda: not lines.for_the_book.waiting)
        return answering

    def health():
        report = student.client.get("/api/health").json()
        return report["load"], report["waiting"]

    with every_place_taken(lines.for_a_search):
        crowd = [join("greedy")]
        assert health() == ("busy", 1)
        crowd += [join("greedy") for _ in range(3)]
        with pytest.raises(RefusedError):
            join("greedy")
        crowd.append(join("another"))
        for refused in (
            student.client.get("/api/search?q=parking"),
            student.post("/api/chat", {"message": "hi"}),
        ):
            assert (refused.status_code, refused["Retry-After"]) == (503, "5")
        assert health() == ("overloaded", 5)
        assert student.client.get("/api/health").json()["status"] == "degraded"
    assert {each.finished.result().status for each in crowd} == {"answered"}
    assert health() == ("ok", 0)


def test_a_full_server_refuses_before_the_classifier_but_still_reads_what_may_be_an_emergency(
    student, parking, settings
):
    settings.BRONCOBOT_MAX_BACKLOG = 1
    with every_place_taken(lines.for_the_guard):
        in_line = spawn(receive(QUESTION, "", Client(ip_address("127.0.0.1"), "first")))
        wait_until(lambda: student.client.get("/api/health").json()["waiting"] == 1)
        refused = student.post("/api/chat", {"message": QUESTION})
        assert refused.status_code == 503 and "988" in refused.json()["detail"]
        buried = "How do I apply for financial aid and when is the deadline? i just took 25 tylenol"
        for message in ("nobody will have to put up with me after tonight", buried):
            assert student.ask(message)["status"] == "urgent"
        elsewhere = spawn(receive(QUESTION, "", Client(CAMPUS, "other")))
        wait_until(lambda: lines.for_the_guard.waiting == 2)
        settings.BRONCOBOT_MAX_BACKLOG = 300
    assert elsewhere.result(60).finished.result(60).status == "answered"
    assert in_line.result(60).finished.result(60).status == "answered"
    wait_until(TurnedAway.objects.filter(limit=TurnedAway.Limit.LOAD, questions=1).exists)
