"""What each service and model insists on, and what an administrator is told of a failure."""

import pytest

from chat.checks import check_settings
from chat.models import Answer, DailyUsage, Fallback
from chat.providers.config import configured

from .conftest import QUESTION
from .fake_script import KEY, Failure, Say, Think, after_search

USAGE_PAGE = "/admin/chat/dailyusage/"
PRICE = [Say("It is $231.", 1)]


@pytest.mark.parametrize(
    ("provider", "model", "refusals", "takes_tools"),
    [
        ("openai", "gpt-6-luna", 1, True),
        ("openai", "gpt-6-always-reasoning", 2, False),
        ("compatible", "gpt-5.4", 1, True),
        ("compatible", "gemma3", 1, False),
        ("compatible", "gemini-3-flash", 0, True),
        ("compatible", "deepseek-v4-pro", 0, True),
        ("anthropic", "claude-haiku-4-5", 1, True),
    ],
)
def test_a_models_ways_are_learnt_from_its_refusal_once(
    student, parking, use_model, settings, provider, model, refusals, takes_tools
):
    fake = use_model(after_search(lambda seen: PRICE) if takes_tools else lambda seen: PRICE, provider)
    settings.LLM_MODEL = model
    assert [student.ask()["mode"] for _ in range(2)] == ["model", "model"]
    assert len(fake.refused) == refusals and ("tools" in fake.seen[-1].body) == takes_tools
    fake.refused.clear()


@pytest.mark.parametrize("provider", ["anthropic", "openai"])
def test_a_short_wait_is_sat_out_and_a_long_one_is_not(student, parking, use_model, provider):
    fake = use_model(lambda seen: Failure(429) if len(fake.seen) == 1 else PRICE, provider)
    assert student.ask()["mode"] == "model"
    use_model(lambda seen: Failure(429, retry_after=30), provider)
    reply = student.ask()
    assert len(fake.seen) == 3
    assert Answer.objects.get(public_id=reply["id"]).fallback_reason == Fallback.OVERLOADED


@pytest.mark.parametrize("provider", ["anthropic", "openai"])
def test_pings_are_signs_of_life(student, parking, use_model, settings, provider):
    settings.LLM_TIMEOUT = 2
    use_model(lambda seen: [Think(3), *PRICE], provider)
    assert student.ask()["mode"] == "model"


def test_the_administrator_reads_the_providers_own_words_and_can_test_again(
    student, parking, use_model, admin_client
):
    said = f"You exceeded your current quota with {KEY}, asking {QUESTION}"
    fake = use_model(lambda seen: Failure(429, message=said, code="insufficient_quota"), "openai")
    assert "quota" not in str(student.ask()) and len(fake.seen) == 1
    usage = DailyUsage.objects.get()
    assert usage.last_fallback == Fallback.NO_CREDIT
    assert usage.last_error == "429 insufficient_quota: You exceeded your current quota with …, asking …"
    assert usage.last_error in admin_client.get("/admin/").text
    assert "Test the connection" in admin_client.get(USAGE_PAGE).text
    assert "out of credit: 429" in admin_client.post(USAGE_PAGE, {"test": 1}, follow=True).text

    use_model(lambda seen: [Say("OK")], "openai")
    assert "The model replied" in admin_client.post(USAGE_PAGE, {"test": 1}, follow=True).text
    assert "insufficient_quota" not in admin_client.get("/admin/").text


@pytest.mark.parametrize(
    ("url", "key", "price", "context"),
    [
        ("http://localhost:11434/v1", "", 0, 4096),
        ("http://gpu.example.edu:8080/v1", "a-key", 2, 4096),
        ("https://llm.example.com/v1", "a-key", 2, 32_000),
    ],
)
def test_only_a_server_without_a_key_is_taken_to_be_free(settings, url, key, price, context):
    settings.LLM_BASE_URL, settings.LLM_API_KEY, settings.LLM_MODEL = url, key, "a-model"
    assert (configured().input_price, configured().context) == (price, context)
    assert [problem.id for problem in check_settings()] == ["chat.W001"] * bool(key)


def test_a_refusal_is_remembered_although_the_reply_after_it_fails(student, parking, use_model, settings):
    fake = use_model(lambda seen: Failure(ending="length", parts=[Say("It is")]), "compatible")
    settings.LLM_MODEL = "gemma"
    assert student.ask()["fallback"] and student.ask()["fallback"]
    assert "does not support tools" in fake.refused.pop() and not fake.refused
