"""With a real server, worker and beat."""

import pytest
from playwright.sync_api import expect

from tests.pages.visiting import Visitor
from tests.running import ADMIN_PASSWORD, wait_until

from .collector import OTLP, Collector

KAYAK = "How much does it cost to rent a kayak?"


@pytest.fixture(scope="module")
def receiver():
    with Collector() as running:
        yield running


@pytest.fixture(scope="module")
def server(install, receiver):
    with install(OTEL_EXPORTER_OTLP_ENDPOINT=receiver.url, OTEL_BSP_SCHEDULE_DELAY="100").serve() as running:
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
    expect(page.get_by_label("Other wordings")).to_have_value(KAYAK)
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
    wait_until(lambda: "answer" in {span.name for span in receiver.spans[OTLP]})
