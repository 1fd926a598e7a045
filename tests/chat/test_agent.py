"""A language model's answers, through each real SDK."""

import json
import threading

import pytest

from campus.lookups.findings import Finding, Statement
from campus.models import Profile
from chat import providers
from chat.answering import draft, trial
from chat.models import Answer, DailyUsage, WebSearchDomain
from chat.tools import Passage, Tool, ToolArguments, ToolResult
from chat.tools.registry import TOOLS
from corpus.locks import if_free, is_held

from .conftest import PARKING_URL, QUESTION
from .fake_script import Browse, Failure, Say, Use, after_search

both = pytest.mark.parametrize("provider", ["anthropic", "openai"])


@pytest.mark.parametrize(
    ("provider", "dollars_a_call"),
    [("anthropic", 0.0014), ("openai", 0.000525), ("openrouter", 0.000525), ("compatible", 0.0013)],
)
def test_two_rounds_of_tools_end_in_a_cited_answer(student, parking, use_model, provider, dollars_a_call):
    def script(seen):
        if seen.rounds == 0:
            return [Say("Let me look."), Use("search_corpus", {"query": "permit cost"})]
        if seen.rounds == 1:
            return [Use("read_page", {"page": parking.pk}), Use("search_corpus", {"query": "visitors"})]
        return [Say("Good news! "), Say("A permit is $231 a semester.", seen.number_of("$231"))]

    fake = use_model(script, provider)
    reply = student.ask()
    assert reply["answer"].startswith("Good news! A permit is $231 a semester. [1]")
    assert reply["mode"] == "model" and [source["url"] for source in reply["sources"]] == [PARKING_URL]
    assert "$231" in reply["sources"][0]["quote"]
    tools = [step["tool"] for step in reply["steps"] if step["kind"] == "tool"]
    assert (
        tools == ["search_corpus", "search_corpus", "read_page", "search_corpus"] and len(reply["steps"]) == 7
    )
    answer = Answer.objects.get()
    assert (answer.input_tokens, answer.output_tokens) == (3900, 150)
    assert answer.cost == pytest.approx(3 * dollars_a_call) == DailyUsage.objects.get().dollars

    first, last = fake.seen[0], fake.seen[-1]
    assert "Example State" in first.system and f"{Profile.current().now():%A, %B}" in first.system
    assert "example.edu" not in json.dumps(last.body) and "".join(last.results).count("$231") == 1
    assert last.body["messages"][: len(first.body["messages"])] == first.body["messages"]
    assert (last.system, last.body["tools"]) == (first.system, first.body["tools"])


@both
def test_after_three_rounds_the_model_must_answer(student, parking, use_model, provider):
    def script(seen):
        return [Use("search_corpus", {"query": QUESTION})] if seen.may_use_tools else [Say("It is $231.", 1)]

    fake = use_model(script, provider)
    assert student.ask()["status"] == "answered"
    assert [seen.may_use_tools for seen in fake.seen] == [True, True, True, False]


def test_claude_caches_only_what_other_questions_share(student, parking, use_model):
    fake = use_model(after_search(lambda seen: [Say("It is $231.", 1)]))
    student.ask()
    body = fake.seen[-1].body
    assert body["system"][0]["cache_control"] and json.dumps(body).count("cache_control") == 1


def test_the_calls_of_a_round_run_together_and_only_a_cited_one_adds_its_card(
    student, use_model, monkeypatch
):
    together = threading.Barrier(2, timeout=20)

    def tool(name, said):
        def run(arguments):
            together.wait()
            cards = [{"type": name}]
            statements = [Statement(said, [Passage("Fees", "A permit is $231.")])]
            return ToolResult({"total": 462}, finding=Finding({"total": 462}, statements, cards), cards=cards)

        return Tool(name, f"What a student parking permit costs: {name}", ToolArguments, run)

    monkeypatch.setitem(TOOLS, "add", tool("add", "Two are $462."))
    monkeypatch.setitem(TOOLS, "halve", tool("halve", "Half of one is $115.50."))
    calls = [Use("add", {}), Use("halve", {})]
    fake = use_model(lambda seen: [Say("Two are $462.", 1)] if seen.rounds else calls)
    reply = student.ask()
    assert (reply["status"], reply["answer"]) == ("answered", "Two are $462. [1]")
    assert reply["cards"] == [{"type": "add"}] and "total" not in str(fake.seen[-1].results)


@both
def test_a_bad_tool_call_is_explained_to_the_model(student, use_model, provider):
    calls = [Use("search_corpus", {"q": "\0"}), Use("delete_everything", {})]
    fake = use_model(lambda seen: [Say("[no_answer] I can't tell.")] if seen.rounds else calls, provider)
    reply = student.ask()
    assert "query: Field required" in fake.seen[-1].errors[0] and "no such tool" in fake.seen[-1].errors[1]
    assert (reply["status"], reply["answer"]) == ("no_answer", "I can't tell.\n\nYou can ask the Help Desk.")


def test_the_server_remembers_the_history_without_secrets_or_emergencies(student, use_model):
    fake = use_model(lambda seen: [Say("Which permit do you mean?")])
    token = student.ask("Where is the library?")["conversation"]
    for message in ("My SSN is 123-45-6789, where is my aid?", "I want to kill myself", QUESTION):
        student.ask(message, token)
    assert student.ask("And for a motorcycle?", token)["status"] == "conversational"
    said = fake.seen[-1].said
    assert "where is my aid" in said[1] and said[2:] == [QUESTION, "And for a motorcycle?"]
    everything = json.dumps([seen.body for seen in fake.seen]) + str(list(Answer.objects.values()))
    assert "123-45-6789" not in everything


def test_small_talk_and_off_topic_messages_cost_nothing(student, use_model):
    fake = use_model()
    greeted = student.ask("hello!")
    assert greeted["status"] == "conversational"
    assert student.ask("When is the deadline?", greeted["conversation"])["status"] == "conversational"
    assert student.ask("Give me a recipe for chocolate cake")["status"] == "off_topic"
    assert not fake.seen


def test_web_search_is_off_until_an_editor_lists_a_domain_and_is_then_labelled(student, use_model):
    page = "https://aid.example.gov/pell"

    def script(seen):
        if not seen.rounds:
            return Failure(ending="pause", parts=[Browse(page, "", "")])
        return [Browse(page, "The most is $7,395.", "The grant is up to $7,395.")]

    fake = use_model(lambda seen: [Say("Which grant?")])
    student.ask("How big is a Pell grant?")
    assert "web_search" not in json.dumps(fake.seen[0].body)

    WebSearchDomain.objects.create(domain="example.gov")
    use_model(script)
    reply = student.ask("How big is a Pell grant?")
    assert fake.seen[-1].body["tools"][-1]["allowed_domains"] == ["example.gov"]
    assert "$7,395. [1]" in reply["answer"] and "web search" in reply["answer"]
    assert (reply["sources"][0]["url"], reply["sources"][0]["origin"]) == (page, "web")
    assert Answer.objects.get(public_id=reply["id"]).cost == pytest.approx(0.0228)


def test_a_trial_stores_and_counts_nothing_and_can_go_unpaid(student, parking, use_model):
    fake = use_model(lambda seen: [Say("It is $231.", 1)])
    unpaid = trial("And for visitors?", [QUESTION], paid=False)
    assert unpaid.mode == "quoted" and unpaid.retrieved and not fake.seen
    assert trial(QUESTION).mode == "model"
    assert not Answer.objects.exists() and not DailyUsage.objects.exists()


def test_a_lock_that_is_held_over_a_draft_is_released(parking, use_model):
    use_model()
    with if_free("drafting") as ours:
        assert ours and draft(QUESTION).sources
    assert not is_held("drafting")


def test_a_draft_is_checked_and_paid_for_but_not_stored(student, parking, use_model, settings):
    use_model(lambda seen: [Say("It is $231. ", 1), Say("Bikes pay $5.", 1)])
    written = draft(QUESTION)
    assert written.text.startswith("It is $231. [1]") and "$5" not in written.text
    assert written.sources[0]["url"] == PARKING_URL and not Answer.objects.exists()
    assert DailyUsage.objects.get().dollars == written.cost > 0
    settings.LLM_DAILY_QUESTIONS = 1
    with pytest.raises(providers.ProviderError, match="cap on questions"):
        draft(QUESTION)


@both
def test_a_plain_completion_is_paid_for_out_of_the_daily_budget(student, use_model, settings, provider):
    use_model(lambda seen: [Say(seen.said[0].upper())], provider)
    settings.LLM_DAILY_DOLLARS = 0.0001
    completion = providers.complete("judge this")
    assert completion.text == "JUDGE THIS" and DailyUsage.objects.get().dollars == completion.usage.cost > 0
    with pytest.raises(providers.ProviderError, match="cap on dollars"):
        providers.complete("and this")
    assert providers.complete("unless", budgeted=False).text == "UNLESS"
