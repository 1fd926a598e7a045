import pytest
from django.contrib.auth.models import User

from chat.models import Answer
from corpus.search import search

from .conftest import QUESTION

TRY = "/admin/try/"


@pytest.fixture
def editor(student, client):
    user = User.objects.create_superuser("eddie")
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client


def test_it_shows_the_whole_way_and_stores_nothing(editor, parking):
    page = editor.post(TRY, {"q": "how much is it?", "earlier": "Where do I buy a parking permit?"}).text
    reply, rest = page.split("How it was understood")
    understood, gathered = rest.split("What was gathered")
    assert "$231" in reply and "permit" in understood and "money" in understood
    assert all(f"<dt>{name}</dt>" in gathered for name in search(QUESTION).hits[0].signals)
    assert not Answer.objects.exists()


def test_only_the_pages_own_form_can_call_the_language_model(editor, parking, use_model):
    use_model()
    assert editor.get(TRY, {"q": QUESTION, "use_model": "on"}).context["answer"].mode == "quoted"
    assert editor.post(TRY, {"q": QUESTION}).context["answer"].mode == "quoted"
    assert editor.post(TRY, {"q": QUESTION, "use_model": "on"}).context["answer"].mode == "model"


def test_it_is_for_editors_only(student, client):
    assert client.get(TRY, {"q": QUESTION}).status_code == 302
