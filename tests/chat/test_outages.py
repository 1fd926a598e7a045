"""When the model cannot be used, the student gets a quoted answer and the admin says why."""

import asyncio
import threading
import time

import pytest

from chat.models import Answer, DailyUsage, Fallback
from chat.providers import silence
from tests.running import free_port

from .conftest import QUESTION
from .fake_script import Failure, Say, Use, after_search

HALF = [Say("The first half. The sec")]
FAILURES = [
    (Failure(401), Fallback.KEY_REFUSED),
    (Failure(404), Fallback.REJECTED),
    (Failure(402), Fallback.NO_CREDIT),
    (Failure(400, message="Your credit balance is too low"), Fallback.NO_CREDIT),
    (Failure(429), Fallback.OVERLOADED),
    (Failure(500), Fallback.OVERLOADED),
    (Failure(529), Fallback.OVERLOADED),
    (Failure(ending="silent", parts=HALF), Fallback.BROKE_OFF),
    (Failure(ending="length", parts=HALF), Fallback.BROKE_OFF),
    (Failure(ending="cut", parts=HALF), Fallback.BROKE_OFF),
    (Failure(ending="refusal", parts=HALF), Fallback.DECLINED),
    ([], Fallback.BROKE_OFF),
    ([Use("search_corpus", {"query": "for ever"})], Fallback.BROKE_OFF),
]


def fallback_of(student, conversation=None):
    reply = student.ask(conversation=conversation)
    assert (reply["status"], reply["mode"], reply["fallback"]) == ("answered", "quoted", True)
    assert "$231" in reply["answer"] and "quoted from the sources" in reply["answer"]
    assert "first half" not in reply["answer"]
    stored = Answer.objects.get(public_id=reply["id"])
    assert (stored.question, stored.text) == (QUESTION, reply["answer"])
    return stored.fallback_reason


@pytest.mark.parametrize("provider", ["anthropic", "openai"])
def test_every_provider_failure_ends_in_a_quoted_answer(student, parking, use_model, settings, provider):
    for failure, reason in FAILURES:
        use_model(lambda seen, failure=failure: failure, provider)
        assert fallback_of(student) == reason, failure

    use_model(after_search(lambda seen: Failure(ending="error", parts=HALF)), provider)
    assert fallback_of(student) == {"anthropic": Fallback.OVERLOADED, "openai": Fallback.BROKE_OFF}[provider]
    assert Answer.objects.latest("pk").input_tokens > 1300, "a reply that broke off is still paid for"

    settings.LLM_BASE_URL = f"http://127.0.0.1:{free_port()}"
    assert fallback_of(student) == Fallback.UNREACHABLE

    never, settings.LLM_TIMEOUT = threading.Event(), 0.3
    use_model(lambda seen: [*HALF, never], provider)
    assert fallback_of(student) == Fallback.TIMEOUT
    assert "nothing for 0.3 seconds" in DailyUsage.objects.get().last_error
    never.set()


@pytest.mark.parametrize("provider", ["anthropic", "openai"])
def test_a_model_that_goes_round_in_circles_is_not_waited_for(student, parking, use_model, provider):
    never = threading.Event()
    use_model(lambda seen: [*[Say("It costs $231. That is for a semester. ", cites=1)] * 6, never], provider)
    assert fallback_of(student) == Fallback.BROKE_OFF
    assert "repeated itself" in DailyUsage.objects.get().last_error
    never.set()


@pytest.mark.parametrize(
    "said", [" ".join(f"Zone {n} is near," for n in range(99)), "<result>\n[1] Parking permits\nIt is $231."]
)
def test_nor_is_one_that_cites_nothing_or_copies_out_its_prompt(student, parking, use_model, said):
    never = threading.Event()
    use_model(lambda seen: [Say(said), never], "compatible")
    assert fallback_of(student) == Fallback.UNCONFIRMED
    never.set()


def test_our_own_busy_loop_is_not_taken_for_a_silent_provider():
    async def reply():
        async with silence.at_most(0.01, lambda: 0):
            for _ in range(5):
                time.sleep(0.01)  # other answers hold the loop
                await asyncio.sleep(0)
        return "in time"

    assert asyncio.run(reply()) == "in time"


def test_past_a_daily_cap_no_call_is_made(student, parking, use_model, settings, admin_client):
    fake = use_model()
    settings.LLM_DAILY_QUESTIONS = 1
    student.client.delete(f"/api/conversations/{student.ask()['conversation']}")
    calls = len(fake.seen)
    assert fallback_of(student) == Fallback.QUESTION_CAP

    settings.LLM_DAILY_QUESTIONS, settings.LLM_DAILY_DOLLARS = 10, DailyUsage.objects.get().dollars
    assert fallback_of(student) == Fallback.DOLLAR_CAP
    assert len(fake.seen) == calls
    assert "cap on dollars was reached" in admin_client.get("/admin/chat/dailyusage/").text

    settings.BRONCOBOT_RATE_LIMIT = "off"
    assert student.ask()["mode"] == "model"


def test_past_the_cap_on_history_a_conversation_goes_on_in_quotes(
    student, parking, use_model, settings, admin_client
):
    fake, settings.LLM_HISTORY = use_model(), 1
    token = student.ask()["conversation"]
    assert student.ask(conversation=token)["mode"] == "model"
    calls = len(fake.seen)
    assert fallback_of(student, token) == Fallback.HISTORY_CAP and len(fake.seen) == calls
    assert "passed the cap on its length" in admin_client.get("/admin/chat/dailyusage/").text
    assert student.ask()["mode"] == "model"


def test_a_fault_of_our_own_is_a_stored_error(student, monkeypatch):
    monkeypatch.setattr("chat.answering.gathering.route", lambda *arguments: 1 / 0)
    assert student.ask()["status"] == Answer.objects.get(question=QUESTION).status == "error"
