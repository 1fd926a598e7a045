import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from campus.models import Profile
from chat.models import Conversation, Feedback
from tests.chat.conftest import QUESTION

from .visiting import DESKTOP, PHONE

HOST_PAGE = """<!doctype html><html lang="en"><title>Library</title>
<meta name="viewport" content="width=device-width">
<style>
  html {{ font-size: 32px; }}
  body > * {{ letter-spacing: 5px !important; opacity: .9; }}
  button, iframe {{ text-transform: uppercase !important; }}
</style>
<main><h1>Library</h1><button>Hours</button></main>
<script src="{site}/widget.js" async></script>"""


@pytest.fixture
def library(site, tmp_path):
    """Another site: to a browser, localhost and 127.0.0.1 are unrelated."""
    (tmp_path / "index.html").write_text(HOST_PAGE.format(site=site.url))
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        yield f"http://localhost:{server.server_port}"
        server.shutdown()


def open_widget(student):
    student.chat = student.page
    with student.page.expect_event("frameattached") as attached:
        student.use(student.button("Ask BroncoBot"))
    student.chat = attached.value
    expect(student.chat.get_by_label("Your question")).to_be_focused()


@pytest.mark.parametrize(("width", "keyboard"), [(PHONE, False), (DESKTOP, True)])
def test_the_widget_answers_on_another_site_with_no_cookie_or_shared_style(visit, library, width, keyboard):
    Profile.objects.update(widget_origins=library)
    student = visit(library, width=width, keyboard=keyboard)
    launcher = student.button("Ask BroncoBot")
    for name, value in {"font-size": "16px", "letter-spacing": "normal", "text-transform": "none"}.items():
        expect(launcher).to_have_css(name, value)
    expect(student.button("Hours")).to_have_css("position", "static")
    assert student.page.evaluate("document.styleSheets.length + document.adoptedStyleSheets.length") == 1
    assert not any(request.url.endswith("/widget") for request in student.requests)
    student.audit()

    open_widget(student)
    expect(student.ask(QUESTION)).to_contain_text("$231")
    student.audit()
    student.use(student.button("Helpful"))
    expect(student.button("Helpful")).to_have_attribute("aria-pressed", "true")
    assert Feedback.objects.get().helpful
    student.use(student.button("Copy the answer"))
    expect(student.chat.locator(".copied")).to_be_visible()

    student.page.keyboard.press("Escape") if keyboard else student.button("Close the chat").click()
    expect(student.page.locator("iframe")).to_be_hidden()
    expect(launcher).to_be_focused()
    assert student.page.context.cookies() == []


def test_the_widget_keeps_its_conversation_from_page_to_page(visit, library):
    # Another origin of the same site, since Playwright's Chromium gives an unrelated site's frame no storage.
    neighbour = library.replace("localhost", "127.0.0.1")
    Profile.objects.update(widget_origins=neighbour)
    student = visit(neighbour)
    open_widget(student)
    student.ask(QUESTION)
    student.page.reload()
    open_widget(student)
    expect(student.finished_reply()).to_contain_text("$231")
    student.use(student.show_conversations().get_by_label("Rename or delete"))
    student.use(student.chat.get_by_text("Delete…").locator("visible=true"))
    student.use(student.button("Delete for good"))
    expect(student.chat.locator(".turn")).to_have_count(0)
    assert not Conversation.objects.exists() and student.page.context.cookies() == []


def test_on_a_phone_a_broken_widget_covers_nothing_and_a_working_one_keeps_the_focus(visit, library):
    Profile.objects.update(widget_origins=library)
    student = visit(library, width=PHONE)
    student.page.route("**/widget", lambda route: route.fulfill(status=502, body="Bad gateway"))
    student.use(student.button("Ask BroncoBot"))
    notice = student.page.get_by_role("status")
    expect(notice).to_contain_text("could not be loaded")
    expect(notice.get_by_role("link", name="988")).to_be_visible()
    student.use(student.button("Hours"))
    student.use(student.button("Ask BroncoBot"))
    expect(notice).to_be_hidden()

    student.page.unroute("**/widget")
    open_widget(student)
    for _ in range(40):
        student.page.keyboard.press("Shift+Tab")
        assert not student.page.evaluate("document.activeElement.matches('main *')")


def test_a_site_that_is_not_listed_gets_no_button_and_cannot_frame_the_chat(visit, site, library):
    Profile.objects.update(widget_origins="https://www.example.edu https://*.example.edu")
    student = visit("about:blank")
    with student.page.expect_console_message(
        lambda said: f"add {library} to the widget origins" in said.text
    ):
        student.page.goto(library)
    expect(student.button("Ask BroncoBot")).to_have_count(0)
    with student.page.expect_console_message(lambda said: "frame-ancestors" in said.text):
        student.page.evaluate("url => document.body.innerHTML = `<iframe src='${url}/widget'>`", site.url)
    student.errors.clear()


@pytest.mark.parametrize("embedded", [False, True], ids=["page", "widget"])
def test_the_controls_turn_spanish_with_the_student_and_back(visit, library, embedded):
    Profile.objects.update(widget_origins=library)
    student = visit(library if embedded else "/chat", width=PHONE if embedded else DESKTOP)
    if embedded:
        open_widget(student)
    reply = student.ask("¿Cuánto cuesta el permiso de estacionamiento y dónde estacionan los visitantes?")
    expect(reply).to_contain_text("Detalles de la búsqueda")
    expect(student.button("Emergencia")).to_be_visible()
    student.write(student.chat.get_by_label("Tu pregunta"), QUESTION)
    student.button("Enviar").click()
    expect(student.chat.get_by_placeholder("Ask a question")).to_be_visible()
