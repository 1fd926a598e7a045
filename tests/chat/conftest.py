import json

import pytest

from campus.models import Profile
from chat import meaning
from chat.safety import classifier
from corpus import localmodels

from .fake_providers import FakeProvider
from .fake_script import quote_first
from .site import Site

PARKING = """# Parking permits

## How much is a student parking permit?

A student parking permit costs $231 a semester. Buy it on the [parking portal](https://park.example.edu/buy).

## Where can visitors park?

Visitors park in Lot K, beside the stadium. Call 555-010-2244 with questions.
"""
PARKING_URL = "https://www.example.edu/parking"
QUESTION = "How much is a student parking permit?"


class Student:
    def __init__(self, client):
        self.client = client

    def post(self, path, body, **options):
        return self.client.post(path, json.dumps(body), content_type="application/json", **options)

    def ask(self, message=QUESTION, conversation=None, **options):
        response = self.post("/api/chat", {"message": message, "conversation": conversation}, **options)
        assert response.status_code == 200, response.content
        return response.json()

    def stream(self, message=QUESTION):
        response = self.post("/api/chat", {"message": message}, headers={"Accept": "text/event-stream"})
        with pytest.warns(Warning, match="asynchronous iterators"):
            return parse_events(b"".join(response).decode())


def parse_events(text):
    blocks = [block.split("\n") for block in text.split("\n\n") if block.startswith("event")]
    return [(name.removeprefix("event: "), json.loads(data.removeprefix("data: "))) for name, data in blocks]


@pytest.fixture
def student(transactional_db, client):
    Profile(pk=1, name="Example State", whom_to_ask="the Help Desk", time_zone="Pacific/Auckland").save()
    return Student(client)


@pytest.fixture(scope="module")
def site(django_db_setup):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")  # Playwright runs an event loop on the tests' thread
        yield (running := Site())
        running.stop()


@pytest.fixture
def parking(student, add_page):
    return add_page(PARKING, PARKING_URL)


@pytest.fixture
def use_model(settings):
    """Point the settings at a fake provider that follows a script."""
    with FakeProvider() as fake:

        def use(script=quote_first, provider="anthropic"):
            fake.script = script
            for name in ("ANTHROPIC_API_KEY", "OPENAI_API_KEY", "OPENROUTER_API_KEY", "LLM_MODEL"):
                setattr(settings, name, "")
            for name, value in fake.settings(provider).items():
                setattr(settings, name, value)
            return fake

        yield use
    assert not fake.refused


@pytest.fixture
def no_model(monkeypatch):
    def unavailable(text):
        raise localmodels.ModelUnavailableError("the hub cannot be reached")

    monkeypatch.setattr(meaning, "_embedded", unavailable)
    classifier.scores.cache_clear()
    yield
    classifier.scores.cache_clear()
