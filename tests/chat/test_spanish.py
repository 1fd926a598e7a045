"""A student who writes Spanish gets our own words, and the controls, in Spanish."""

import gettext
import re
from pathlib import Path

from chat.answering.wording import PHRASES
from chat.tools.registry import TOOLS

from .conftest import QUESTION

SPANISH = "¿Cuánto cuesta el permiso de estacionamiento para estudiantes?"
ROOT = Path(__file__).parents[2]
MARKED = re.compile(r"""(?:\{% translate |_\()(["'])(.+?)\1""")


def test_everything_that_students_are_told_has_a_compiled_translation():
    with (ROOT / "broncobot/locale/es/LC_MESSAGES/django.mo").open("rb") as compiled:
        spanish = gettext.GNUTranslations(compiled)._catalog
    pages = [
        path for folder in ("pages", "helpdesk") for path in (ROOT / "templates" / folder).rglob("*.html")
    ]
    marked = {text for path in pages for _, text in MARKED.findall(path.read_text())}
    assert "New conversation" in marked
    wanted = {*marked, *PHRASES.values(), *(tool.activity for tool in TOOLS.values())}
    assert wanted - spanish.keys() == set()
    assert all(spanish[text].count("{}") == text.count("{}") for text in PHRASES.values())


def test_a_quote_stays_in_english_and_is_introduced_as_such(student, parking):
    answer = student.ask(SPANISH)["answer"]
    assert "idioma original" in answer.split("A student parking permit costs $231")[0]
    assert "original" not in student.ask()["answer"]


def test_the_page_follows_the_last_message_and_before_that_the_browser(student, parking, client):
    assert "Nueva conversación" in client.get("/chat", headers={"Accept-Language": "es-MX"}).text
    assert "New conversation" in client.get("/chat", headers={"Accept-Language": "fr"}).text
    page = client.post("/chat", {"message": SPANISH}, follow=True)
    assert '<html lang="es">' in page.text and "Leerlo en la página original" in page.text
    assert (
        "New conversation" in client.post(page.request["PATH_INFO"], {"message": QUESTION}, follow=True).text
    )
    assert "Log in" in client.get("/admin/login/", headers={"Accept-Language": "es"}).text


def test_a_refusal_is_in_the_language_of_the_message(student, settings):
    settings.BRONCOBOT_RATE_LIMIT = "1/hour"
    student.ask()
    assert "60 minutos" in student.post("/api/chat", {"message": SPANISH}).json()["detail"]
