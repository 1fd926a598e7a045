import pytest

from chat.guards import classifier, meaning
from corpus import localmodels


@pytest.fixture
def no_model(monkeypatch):
    def unavailable(text):
        raise localmodels.ModelUnavailableError("the hub cannot be reached")

    monkeypatch.setattr(meaning, "_embedded", unavailable)
    classifier.scores.cache_clear()
    yield
    classifier.scores.cache_clear()
