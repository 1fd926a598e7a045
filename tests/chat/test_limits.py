from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from ipaddress import ip_address

import pytest
from django.core.management import call_command
from django.core.management.base import SystemCheckError
from django.db import connection
from django.utils import timezone

from campus import presets as campus_presets
from chat import limits, presets
from chat.clients import Client, client_address
from chat.models import Answer, RecentRequests, TurnedAway
from tests.running import wait_until


def status(student, address="203.0.113.7", message="parking", **headers):
    return student.post("/api/chat", {"message": message}, REMOTE_ADDR=address, headers=headers).status_code


def test_past_the_limit_an_address_is_told_when_to_come_back(student, settings):
    settings.BRONCOBOT_RATE_LIMIT = "2/hour"
    assert [status(student) for _ in range(2)] == [200, 200]
    refused = student.post("/api/chat", {"message": "parking"}, REMOTE_ADDR="203.0.113.7")
    assert refused.status_code == 429 and 3000 < int(refused["Retry-After"]) <= 3600
    assert status(student, x_forwarded_for="198.51.100.1") == 429
    assert "203.0.113" not in str([*RecentRequests.objects.values(), *Answer.objects.values()])

    RecentRequests.objects.update(times=[timezone.now() - timedelta(minutes=m) for m in (61, 30)])
    assert [status(student) for _ in range(2)] == [200, 429], "the window slides"
    assert status(student, "203.0.113.8") == 200
    assert student.client.get("/api/search?q=parking", REMOTE_ADDR="203.0.113.7").status_code == 200
    assert [status(student, f"2001:db8::{n}") for n in range(3)] == [200, 200, 429]


def test_the_count_is_exact_across_connections(transactional_db):
    def allowed(_):
        try:
            limits.count("chat", Client(ip_address("203.0.113.7")))
            return True
        except limits.RefusedError:
            return False
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as threads:
        assert sum(threads.map(allowed, range(100))) == 30


def test_a_class_behind_one_address_is_let_in(transactional_db):
    for seat in range(40):
        limits.count("chat", Client(ip_address("203.0.113.7"), f"visitor {seat}"))
    assert RecentRequests.objects.count() == 40 + 1, "each visitor, and their address"


def test_each_visitor_is_counted_up_to_a_ceiling_and_editors_are_told(
    student, settings, monkeypatch, admin_client
):
    settings.BRONCOBOT_RATE_LIMIT = "1/hour"
    monkeypatch.setitem(limits.VISITORS_AN_ADDRESS, "chat", 2)
    assert "turned away" not in admin_client.get("/admin/").text
    assert [status(student, message="hello", x_visitor="a" * 20) for _ in range(2)] == [200, 200]
    assert [status(student, x_visitor=key * 20) for key in "aaabc"] == [200, 429, 429, 200, 429]
    assert status(student, "203.0.113.8", x_visitor="c" * 20) == 200, "a refusal costs the visitor nothing"
    wait_until(lambda: sum(TurnedAway.objects.values_list("questions", flat=True)) == 3)
    home = admin_client.get("/admin/").text
    assert "2 questions were turned away" in home and "A visitor asked more than 1/hour" in home
    assert "1 question was turned away" in home and "BRONCOBOT_TRUSTED_PROXIES" in home


@pytest.mark.parametrize(
    ("peer", "forwarded", "client"),
    [
        ("203.0.113.7", "198.51.100.1", "203.0.113.7"),
        ("10.0.0.1", "198.51.100.1, 203.0.113.7, 10.0.0.2", "203.0.113.7"),
        ("::ffff:10.0.0.1", "203.0.113.7:4711", "203.0.113.7"),
        ("10.0.0.1", "[2001:db8::7]:4711", "2001:db8::7"),
        ("10.0.0.1", "198.51.100.1, nonsense", "10.0.0.1"),
    ],
)
def test_forwarded_addresses_count_only_from_our_proxies(settings, peer, forwarded, client):
    settings.BRONCOBOT_TRUSTED_PROXIES = ["10.0.0.0/8"]
    assert str(client_address(peer, forwarded)) == client


def test_search_tools_and_feedback_have_limits_of_their_own(student, monkeypatch):
    vote = {"answer": student.ask("hi")["id"], "helpful": True}
    monkeypatch.setattr(limits, "RATES", dict.fromkeys(limits.RATES, "1/hour"))
    for request in (
        lambda: student.client.get("/api/search?q=parking"),
        lambda: student.post("/api/tools/read_page", {"page": 1}),
        lambda: student.post("/api/feedback", vote),
    ):
        assert [request().status_code, request().status_code] == [200, 429]


def test_nothing_stops_an_urgent_message(student, use_model, settings, monkeypatch):
    campus_presets.install()
    presets.install()
    fake = use_model()
    settings.BRONCOBOT_RATE_LIMIT, settings.LLM_DAILY_QUESTIONS = "1/hour", 0
    student.ask("parking")
    settings.BRONCOBOT_MAX_BACKLOG = 0
    monkeypatch.setitem(limits.RATES, "urgent", "2/hour")

    english = student.ask("I want to kill myself", conversation="deleted")
    spanish = student.ask("Me quiero matar, ya no puedo más")
    long = student.ask("I want to kill myself. " * 100)
    assert english["status"] == spanish["status"] == long["status"] == "urgent" and not fake.seen
    assert english["answer"].startswith("**Please get help") and spanish["answer"].startswith("**Por favor")
    assert all(f'href="tel:{number}"' in english["html"] for number in ("911", "988", "9098693070"))
    assert "Servicios de emergencia" in english["answer"]
    assert Answer.objects.filter(status="urgent").count() == 2, "a flood is answered but not stored"


@pytest.mark.parametrize(
    ("name", "value", "hint"),
    [
        ("BRONCOBOT_RATE_LIMIT", "lots", "30/hour"),
        ("BRONCOBOT_TRUSTED_PROXIES", ["proxy"], "addresses or networks"),
        ("LLM_PROVIDER", "openai", "needs OPENAI_API_KEY"),
        ("LLM_BASE_URL", "http://localhost:11434/v1", "needs LLM_MODEL"),
    ],
)
def test_a_setting_that_makes_no_sense_gets_a_hint(settings, name, value, hint):
    setattr(settings, name, value)
    with pytest.raises(SystemCheckError, match=hint):
        call_command("check")
