"""With a real server, worker and beat."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.chat.fake_providers import FakeProvider
from tests.pages.visiting import Visitor
from tests.running import ADMIN_PASSWORD, wait_until

from .collector import LANGFUSE_OTLP, OTLP, Collector, attributes
from .conftest import STARTER_SET

KAYAK = "How much does it cost to rent a kayak?"


@pytest.fixture(scope="module")
def receiver():
    with Collector() as running:
        yield running


@pytest.fixture(scope="module")
def site(install, receiver):
    exporting = {"OTEL_BSP_SCHEDULE_DELAY": "100"}
    return install(OTEL_EXPORTER_OTLP_ENDPOINT=receiver.url, **exporting, **receiver.langfuse)


@pytest.fixture(scope="module")
def server(site):
    with site.serve() as running:
        running.wait_until_idle()
        yield running


def test_a_missed_question_becomes_a_gap_that_an_editor_closes(browser, server):
    student, editor = Visitor(browser, server.url), Visitor(browser, server.url)
    student.page.goto("/chat")
    expect(student.ask(KAYAK)).not_to_contain_text("$7 an hour")

    page = editor.page
    page.clock.install()
    page.goto("/analytics")
    page.get_by_label("Username").fill("admin")
    page.locator("#id_password").fill(ADMIN_PASSWORD)
    page.get_by_role("button", name="Log in").click()
    questions = page.locator("dt:text-is('Questions') + dd")
    expect(questions).to_have_text("1")
    editor.audit()
    server.call("/api/chat", {"message": "Hello"})
    page.clock.fast_forward(15_000)
    expect(questions).to_have_text("2")

    gap = page.get_by_role("article").filter(has_text=KAYAK)
    wait_until(lambda: page.goto("/analytics/gaps") and gap.count())
    editor.audit()
    gap.get_by_role("link", name="Write an answer").click()
    expect(page.get_by_label("Example questions")).to_have_value(KAYAK)
    page.go_back()
    gap.get_by_role("link", name="Add a page").click()
    page.get_by_role("link", name="Paste text").click()
    page.get_by_role("textbox", name="Text").fill("It costs $7 an hour to rent a kayak at the boathouse.")
    page.get_by_role("textbox", name="Title").fill("Kayak rental")
    page.get_by_role("button", name="Save").click()
    page.get_by_role("heading", name="Searchable now").wait_for()

    wait_until(lambda: page.goto("/analytics/gaps?state=answered") and gap.count())
    gap.get_by_role("button", name="Keep as an evaluation question").click()
    expect(gap).to_contain_text("Kept as an evaluation question")
    student.page.goto("/chat")
    expect(student.ask(KAYAK)).to_contain_text("$7 an hour")
    assert not editor.errors


def test_an_answer_arrives_while_the_collector_hangs(server, receiver):
    receiver.responding.clear()
    receiver.called.clear()
    try:
        server.call("/api/chat", {"message": "Hello"})
        assert receiver.called.wait(60)
        assert server.call("/api/chat", {"message": "Is tutoring free?"})["sources"]
    finally:
        receiver.responding.set()


def test_an_answer_is_one_trace_with_its_model_calls_and_tools(site, collector, monkeypatch):
    with FakeProvider() as model:
        changed = model.settings() | collector.langfuse | {"OTEL_EXPORTER_OTLP_ENDPOINT": collector.url}
        monkeypatch.setattr(site, "environment", site.environment | changed)
        site.run("ask", "Is tutoring free?")
    for spans in (collector.spans[OTLP], collector.spans[LANGFUSE_OTLP]):
        assert [span.name.split()[0] for span in spans] == ["chat", "execute_tool", "chat", "answer"]
        first, tool, second, answer = spans
        assert {(s.trace_id, s.parent_span_id) for s in spans[:3]} == {(answer.trace_id, answer.span_id)}
        assert attributes(tool)["gen_ai.tool.name"] == "search_corpus"
        assert attributes(first)["gen_ai.usage.input_tokens"] > 0
        cost = sum(attributes(call)["gen_ai.usage.cost"] for call in (first, second))
        assert 0 < cost == pytest.approx(attributes(answer)["broncobot.answer.cost"])


def test_evaluate_agrees_with_the_outside_grader_and_sends_no_trace(
    site, server, shared_data, collector, monkeypatch
):
    questions = site.home.parent / "some.jsonl"
    questions.write_bytes(b"".join(STARTER_SET.read_bytes().splitlines(keepends=True)[-18:]))
    monkeypatch.setitem(site.environment, "OTEL_EXPORTER_OTLP_ENDPOINT", collector.url)
    printed = [line.split() for line in site.run("evaluate", questions).stdout.splitlines()]
    ours = {words[0]: words[1] for words in printed if words[2:3] == ["over"]}
    assert not collector.called.is_set()
    for what in ("search", "answers"):
        grade = [sys.executable, shared_data.parent / "grade.py", what, questions, "--url", server.url]
        last_line = subprocess.run(grade, capture_output=True, text=True, check=True).stdout.splitlines()[-1]
        theirs = dict(pair.split("=") for pair in last_line.split() if not pair.startswith(("ms", "chars")))
        assert theirs and theirs.items() <= ours.items()
