import numpy as np

from corpus import localmodels
from corpus.localmodels.precomputed import key_of


def test_a_shipped_vector_is_what_the_model_gives(monkeypatch):
    model, text = localmodels.load(localmodels.EMBEDDER), "how do i appeal a grade"
    assert key_of(model.tokens(text)) in model.precomputed
    shipped = model.embed([text, text])
    monkeypatch.setattr(model, "precomputed", {})
    assert np.dot(shipped[0], model.embed([text, text])[0]) > 0.99
