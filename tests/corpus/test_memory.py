import weakref

import numpy as np

from corpus import localmodels, memory
from corpus.localmodels.precomputed import key_of
from corpus.search import search, vectors


def test_what_lies_idle_is_freed_and_comes_back_when_it_is_needed(add_page, monkeypatch):
    add_page("# Parking\n\nA permit costs $231.")
    before = search("parking permit")
    held = [weakref.ref(each) for each in (localmodels.load(localmodels.RERANKER), vectors._held)]
    monkeypatch.setattr(memory, "IDLE_SECONDS", 600)
    memory.unload_idle()
    assert all(each() for each in held)
    monkeypatch.setattr(memory, "IDLE_SECONDS", 0)
    memory.unload_idle()
    assert not any(each() for each in held)
    after = search("parking permit")
    assert (after.mode, after.hits) == ("hybrid+rerank", before.hits)


def test_a_shipped_vector_is_what_the_model_gives(monkeypatch):
    model, text = localmodels.load(localmodels.EMBEDDER), "how do i appeal a grade"
    assert key_of(model.tokens(text)) in model.precomputed
    shipped = model.embed([text, text])
    monkeypatch.setattr(model, "precomputed", {})
    assert np.dot(shipped[0], model.embed([text, text])[0]) > 0.99
