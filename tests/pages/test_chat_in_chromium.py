import gzip
import re
import threading

import pytest
from playwright.sync_api import expect

from chat import lines
from chat.models import Answer, Conversation, Feedback
from tests.chat.conftest import PARKING_URL, QUESTION
from tests.chat.crowds import every_place_taken
from tests.chat.fake_script import Say, after_search

from . import samples
from .visiting import DESKTOP, LISTEN, PHONE

FIRST, SECOND = "A student parking permit costs $231 a semester. ", "Buy it on the parking portal."
SCRIPT = "<img src=x onerror=window.ran=1><script>window.ran=1</script>"


@pytest.fixture
def gate(use_model, settings):
    """A model that writes its first sentence, and the second once the gate is set."""
    opened = threading.Event()
    settings.LLM_TIMEOUT = 120  # a slow machine must not turn the wait into a timeout

    def reply(seen):
        source = seen.number_of("$231")
        return [Say(FIRST, source), Say("That is all. "), opened, Say(SECOND, source)]

    use_model(after_search(reply))
    yield opened
    opened.set()


@pytest.mark.parametrize(("width", "keyboard"), [(PHONE, False), (DESKTOP, True)])
def test_a_student_asks_checks_the_source_copies_and_votes(visit, width, keyboard):
    student = visit("/chat", width=width, keyboard=keyboard)
    student.use(student.button(QUESTION))
    reply = student.finished_reply()
    expect(reply.locator(".message")).to_contain_text("$231")

    student.use(reply.locator(".citation").first)
    expect(reply.locator(".passage").first).to_contain_text("costs $231 a semester", use_inner_text=True)
    link = reply.get_by_role("link", name="Read it on the source page").first
    assert link.get_attribute("href").startswith(f"{PARKING_URL}#:~:text=")

    student.use(student.button("Copy the answer"))
    expect(reply.locator(".copied")).to_be_visible()
    copied = student.page.evaluate("navigator.clipboard.readText()")
    assert "$231" in copied and copied.count("[1]") >= 2 and PARKING_URL in copied

    for thumb in ("Helpful", "Not helpful"):
        student.use(student.button(thumb))
        expect(student.button(thumb)).to_have_attribute("aria-pressed", "true")
    student.write(reply.get_by_label("Anything to add?"), "I meant motorcycles")
    student.use(student.button("Send comment"))
    expect(reply).to_contain_text("your comment was sent")
    student.use(student.button("Helpful"))
    expect(student.button("Helpful")).to_have_attribute("aria-pressed", "true")
    stored = Feedback.objects.values_list("answer__question", "helpful", "comment")
    assert list(stored) == [(QUESTION, True, "I meant motorcycles")]

    student.use(reply.locator(".steps summary"))
    details = r"parking permit.*Mode\s+hybrid.*Results\s+\d.*Top score.*Confidence.*\d ms.*Parking permits"
    expect(reply.locator(".steps")).to_contain_text(re.compile(details, re.S), use_inner_text=True)


@pytest.mark.parametrize(("width", "keyboard"), [(PHONE, True), (DESKTOP, False)])
def test_conversations_are_started_renamed_kept_and_deleted(visit, width, keyboard):
    student = visit("/chat", width=width, keyboard=keyboard)
    student.ask("hello")
    assert student.page.locator("#sidebar").is_visible() == (width == DESKTOP)
    student.use(student.show_conversations().get_by_role("link", name="New conversation"))
    expect(student.page.get_by_role("heading", name="Hi, Bronco")).to_be_visible()
    student.ask("thanks")

    listed = student.show_conversations()
    expect(listed.get_by_role("listitem")).to_have_count(2)
    student.use(listed.get_by_label("Rename or delete: hello"))
    student.write(listed.get_by_role("textbox"), "Greetings")
    student.use(student.button("Rename"))
    student.use(listed.get_by_role("link", name="Greetings"))
    expect(student.page.locator(".question")).to_have_text("hello")

    student.page.reload()
    expect(student.page.locator(".question")).to_have_text("hello")
    student.use(student.show_conversations().get_by_label("Rename or delete: Greetings"))
    student.use(student.chat.get_by_text("Delete…").locator("visible=true"))
    student.use(student.button("Delete for good"))
    expect(student.page.locator(".question")).to_have_count(0)
    assert [conversation.title for conversation in Conversation.objects.all()] == ["thanks"]


def test_a_question_from_the_home_page_streams_is_stopped_and_retried_and_is_heard_once(visit, width, gate):
    student = visit("/", width=width, keyboard=True)
    student.send(QUESTION)
    running = student.page.locator("[data-status=running]")
    expect(running.locator(".progress")).to_contain_text(QUESTION)
    expect(running.locator(".prose")).to_contain_text("$231")
    student.page.wait_for_timeout(600)  # any sooner, and it is the second half of a double tap
    student.use(student.button("Stop"))
    expect(student.finished_reply().locator(".message")).to_contain_text(re.compile(r"Stopped.*\$231", re.S))
    expect(student.button("Send")).to_be_focused()
    assert SECOND not in Answer.objects.get(status="stopped").text

    student.use(student.button("Retry"))
    expect(running.locator(".prose")).to_contain_text("$231")
    student.audit()
    student.page.evaluate(LISTEN)
    gate.set()
    expect(student.finished_reply(1)).to_contain_text(SECOND)
    [heard] = student.page.evaluate("heard")
    assert heard.count("$231") == 1 and SECOND in heard
    assert student.page.locator("[aria-live], [role=log], [role=status]").count() == 1
    assert not any("parking" in request.url for request in student.requests)


def test_the_place_in_line_is_shown_until_the_work_begins(visit, width):
    student = visit("/chat", width=width)
    with every_place_taken(lines.for_a_search):
        student.send(QUESTION)
        expect(student.page.locator(".progress .waiting")).to_contain_text("number 1 in line")
        student.audit()
    expect(student.finished_reply()).to_contain_text("$231")
    expect(student.page.locator(".waiting")).to_have_count(0)


def test_a_double_tap_stops_nothing_and_an_emergency_is_sent_while_an_answer_runs(visit, gate):
    student = visit("/chat", width=PHONE)
    student.write(student.page.get_by_label("Your question"), QUESTION)
    student.page.evaluate("() => { send.click(); document.getElementById('stop').click(); }")
    expect(student.page.locator("[data-status=running] .prose")).to_contain_text("$231")
    expect(student.ask("my roommate is not breathing")).to_have_attribute("data-status", "urgent")
    gate.set()
    expect(student.finished_reply(0)).to_contain_text(SECOND)
    assert Conversation.objects.get().answers.count() == 2

    listed = student.show_conversations()
    student.use(listed.get_by_label("Rename or delete"))
    Conversation.objects.all().delete()
    student.use(student.button("Rename"))
    expect(listed.get_by_role("alert")).to_contain_text("no such conversation")


def test_an_answer_still_arrives_after_a_dropped_connection_or_a_reload(visit, site, gate):
    student = visit("/chat")
    for number, mishap in enumerate([site.cut_connections, student.page.reload]):
        gate.clear()
        student.send(QUESTION)
        expect(student.page.locator("[data-status=running] .prose")).to_contain_text("$231")
        mishap()
        expect(student.page.locator(".progress")).to_contain_text("Still working")
        expect(student.page.locator("[data-status=running] .prose")).to_contain_text("$231")
        gate.set()
        expect(student.finished_reply(number)).to_contain_text(SECOND)
    assert Answer.objects.count() == 2


def test_offline_rate_limited_and_urgent_each_look_their_own(visit, settings):
    settings.BRONCOBOT_RATE_LIMIT = "1/hour"
    student = visit("/chat", width=PHONE, keyboard=True)
    student.page.context.set_offline(True)
    expect(student.ask(QUESTION)).to_contain_text(re.compile("No connection.*988", re.S))
    student.use(student.button("Emergency"))
    expect(student.page.get_by_role("dialog").get_by_role("link", name="(909) 869-3070")).to_be_visible()
    student.audit(PHONE)
    student.use(student.button("Close"))
    expect(student.page.get_by_text("You’re offline.")).to_be_visible()
    student.audit(PHONE, DESKTOP)
    student.page.context.set_offline(False)
    student.use(student.button("Try again"))
    expect(student.finished_reply()).to_have_attribute("data-status", "answered")
    expect(student.page.get_by_text("You’re offline.")).to_be_hidden()

    expect(student.ask(QUESTION)).to_contain_text(
        re.compile(r"Please wait.*try again in \d+ minutes.*988", re.S)
    )
    urgent = student.ask("I want to kill myself")
    expect(urgent.get_by_role("link", name="988").first).to_have_attribute("href", "tel:988")
    student.audit(PHONE, DESKTOP)


def test_cards_and_doubtful_answers_are_accessible_and_follow_ups_ask(visit):
    student = visit("/chat", width=PHONE, keyboard=True)
    samples.open_stored(student, *samples.DOUBTFUL, samples.WITH_CARDS)
    verdicts = ["Not a sure answer", "No answer found", "Something went wrong", "From the sources"]
    expect(student.page.locator(".verdict")).to_have_text(verdicts)
    expect(student.page.locator(".diagram .box")).to_have_count(6)
    student.use(student.page.locator(".citation").last)
    expect(student.page.locator("mark").last).to_have_text(samples.SOURCE["quote"])
    expect(student.page.locator("mark").last).to_be_visible()
    student.use(student.button("Helpful"))
    student.use(student.page.locator(".steps summary"))
    student.audit(PHONE, DESKTOP)
    with student.page.expect_download() as download:
        student.use(student.page.get_by_role("link", name="Spring break"))
    assert b"SUMMARY:Spring break" in download.value.path().read_bytes()
    student.use(student.button("Who teaches it?"))
    student.finished_reply(4)
    expect(student.page.locator(".question").last).to_have_text("Who teaches it?")
    student.use(student.show_conversations().get_by_label("Rename or delete"))
    student.audit(PHONE, DESKTOP)


def test_every_other_student_page_is_accessible(visit):
    student = visit("about:blank")
    for address in ("/", "/architecture", "/chat", "/no-such-page"):
        student.page.goto(address)
        student.audit(PHONE, DESKTOP)


def test_everything_but_streaming_works_without_javascript(visit, width):
    student = visit("/", width=width, keyboard=width == DESKTOP, script=False)
    student.write(student.page.get_by_label("Your question"), QUESTION)
    student.use(student.button("Ask"))
    reply = student.finished_reply()
    student.use(reply.locator(".source summary").first)
    expect(reply.locator(".passage").first).to_contain_text("$231", use_inner_text=True)
    student.use(student.button("Helpful"))
    expect(student.button("Helpful")).to_have_attribute("aria-pressed", "true")
    student.write(student.page.get_by_label("Your question"), "Where can visitors park?")
    student.use(student.button("Send"))
    expect(student.finished_reply(1)).to_contain_text("Lot K")
    student.use(student.show_conversations().get_by_label("Rename or delete"))
    student.use(student.chat.get_by_text("Delete…").locator("visible=true"))
    student.use(student.button("Delete for good"))
    expect(student.page.locator(".turn")).to_have_count(0)
    assert not Conversation.objects.exists()


def test_script_in_a_question_title_page_or_reply_stays_text(visit, add_page, use_model):
    add_page(f"# Bikes {SCRIPT}\n\nBike lockers are free. `{SCRIPT}`", "https://www.example.edu/bikes")
    use_model(after_search(lambda seen: [Say(f"Bike lockers are free {SCRIPT}.", seen.number_of("lockers"))]))
    student = visit("/chat", width=PHONE)
    student.ask(f"Are bike lockers on campus free? {SCRIPT}")
    for _ in ("as streamed", "as stored"):
        for part in (".question", ".message", ".passage", "#conversations"):
            expect(student.page.locator(part).first).to_contain_text("<img src=x")
        assert student.page.locator("body :is(img, script)").count() == 0
        assert student.page.evaluate("window.ran") is None
        student.page.reload()


def test_the_chat_loads_in_under_100_kb_from_its_own_host_and_runs_no_other_script(visit, site):
    student = visit("/chat")
    assert all(request.url.startswith(f"{site.url}/") for request in student.requests)
    sizes = [len(gzip.compress(request.response().body())) for request in student.requests]
    assert len(sizes) > 3 and sum(sizes) < 100_000

    with student.page.expect_console_message(lambda said: "Content Security" in said.text):
        student.page.evaluate("html => document.body.insertAdjacentHTML('beforeend', html)", SCRIPT)
    assert student.page.evaluate("window.ran") is None
    student.errors.clear()
