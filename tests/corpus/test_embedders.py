"""The hosted embedders, through their real SDKs, against a loopback server with the services' rules."""

import base64
import json
import threading
import zlib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from django.utils import timezone

from corpus import embedding, tasks
from corpus.embedders.local import LocalEmbedder
from corpus.ingest import ingest_page
from corpus.localmodels import ModelUnavailableError, relevance
from corpus.models import Embedding, Origin, VectorSpace
from corpus.page import Page
from corpus.search import search
from corpus.search.vectors import Vectors

KEY = "a-test-key"


def bag_of_words(text, dimensions):
    """Not of unit length, as Gemini's shortened vectors are not."""
    vector = np.zeros(dimensions, np.float32)
    for word in text.lower().split():
        vector[zlib.crc32(word.encode()) % dimensions] += 3
    return vector


class Service(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(body)
        if self.server.failures:
            status, reply = self.server.failures.pop(0), None
        else:
            status, reply = self.gemini(body) if "batchEmbedContents" in self.path else self.openai(body)
        content = json.dumps(reply or {"error": {"code": status, "message": "Refused"}}).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def gemini(self, body):
        requests = body["requests"]
        too_hasty = int(self.headers.get("X-Server-Timeout", 10)) < 10
        if self.headers["x-goog-api-key"] != KEY or len(requests) > 100 or too_hasty:
            return 400, None
        texts = [" ".join(part["text"] for part in request["content"]["parts"]) for request in requests]
        dimensions = requests[0].get("outputDimensionality", 3072)
        return 200, {"embeddings": [{"values": bag_of_words(text, dimensions).tolist()} for text in texts]}

    def openai(self, body):
        if body["model"].startswith("text-embedding") and self.headers["Authorization"] != f"Bearer {KEY}":
            return 401, None
        if self.path != "/embeddings" or not all(body["input"]) or len(body["input"]) > 2048:
            return 400, None
        size = self.server.dimensions
        vectors = [base64.b64encode(bag_of_words(text, size).tobytes()).decode() for text in body["input"]]
        data = [{"object": "embedding", "index": n, "embedding": vector} for n, vector in enumerate(vectors)]
        return 200, {"object": "list", "model": body["model"], "data": data}

    def log_message(self, *args):
        pass


@pytest.fixture
def service(db, settings):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Service)
    server.requests, server.failures, server.dimensions = [], [], 1536
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    settings.EMBEDDING_BASE_URL = f"http://127.0.0.1:{server.server_port}"
    settings.GOOGLE_API_KEY = settings.EMBEDDING_API_KEY = KEY
    yield server
    server.shutdown()
    server.server_close()


def add_notices(count):
    for n in range(count):
        ingest_page(Page(f"Notice about locker {n}", f"https://example.edu/{n}"), Origin.CORPUS)


@pytest.mark.parametrize(("provider", "dimensions"), [("gemini", 768), ("openai", 1536), ("ollama", 1536)])
def test_each_provider_embeds_and_searches(service, settings, provider, dimensions):
    settings.EMBEDDING_PROVIDER = provider
    add_notices(3)
    assert embedding.embed_pending()
    assert VectorSpace.objects.get(serving=True).dimensions == dimensions
    assert np.linalg.norm(Embedding.objects.first().vector) == pytest.approx(1, abs=0.01)
    results = search("locker 2", rerank=False)
    assert (results.mode, results.hits[0].url) == ("hybrid", "https://example.edu/2")


def test_gemini_gets_small_batches_and_each_mode_and_waits_out_a_429(service, settings):
    settings.EMBEDDING_PROVIDER = "gemini"
    service.failures = [429]
    add_notices(101)
    assert embedding.embed_pending()
    assert Embedding.objects.count() == 101
    search("locker", rerank=False)
    modes = [request["requests"][0]["taskType"] for request in service.requests]
    assert modes == [*["RETRIEVAL_DOCUMENT"] * 3, "RETRIEVAL_QUERY"]


def test_the_newer_gemini_model_gets_prefixes_and_one_vector_a_text(service, settings):
    settings.EMBEDDING_PROVIDER, settings.EMBEDDING_MODEL = "gemini", "gemini-embedding-2"
    add_notices(2)
    assert embedding.embed_pending()
    first, _second = service.requests[0]["requests"]
    assert "taskType" not in first
    assert first["content"]["parts"][0]["text"].startswith("title: none | text: ")


def test_the_old_vectors_serve_until_the_new_are_complete(service, settings):
    add_notices(2)
    embedding.embed_pending()
    settings.EMBEDDING_PROVIDER, service.failures = "openai", [401]
    assert not embedding.embed_pending()
    assert "401" in embedding.wanted_space().error
    assert tasks.pending() == 2
    assert search("locker", rerank=False).mode == "hybrid"
    assert len(service.requests) == 1

    assert embedding.embed_pending()
    assert VectorSpace.objects.get(serving=True).provider == "openai"
    assert tasks.pending() == 0


def test_a_new_page_gets_the_old_vectors_too_during_a_switch(service, settings):
    add_notices(1)
    embedding.embed_pending()
    settings.EMBEDDING_PROVIDER, service.failures = "openai", [401]
    add_notices(2)
    assert not embedding.embed_pending()
    assert Embedding.objects.filter(space__serving=True, space__provider="local").count() == 2


def test_long_vectors_serve_and_impossible_ones_are_reported(service, settings):
    settings.EMBEDDING_PROVIDER, service.dimensions = "ollama", 4096
    add_notices(2)
    assert embedding.embed_pending() and search("locker", rerank=False).mode == "hybrid"
    settings.EMBEDDING_MODEL, service.dimensions = "a-wider-one", 20_000
    assert not embedding.embed_pending()
    assert "20000 dimensions" in embedding.wanted_space().error


def test_a_failing_embedder_leaves_keywords(service, settings, caplog):
    settings.EMBEDDING_PROVIDER = "openai"
    add_notices(2)
    embedding.embed_pending()
    service.failures = [500]
    results = search("locker", rerank=False)
    assert (results.mode, len(results.hits)) == ("keyword", 2)
    assert "could not embed a query: InternalServerError 500" in caplog.text


def test_a_model_that_cannot_be_had_leaves_keywords(db, settings, monkeypatch, tmp_path):
    settings.EMBEDDING_MODEL = str(tmp_path)
    monkeypatch.setattr("corpus.localmodels.RERANKER", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    add_notices(1)
    assert not embedding.embed_pending()
    results = search("locker")
    assert (results.mode, len(results.hits)) == ("keyword", 1)


def test_embedding_resumes_without_doing_a_text_twice(db, monkeypatch):
    add_notices(5)
    embedded, real = [], LocalEmbedder.documents

    def interrupted_once(self, texts):
        embedded.append(None if len(embedded) == 1 else texts)
        if embedded[-1] is None:
            raise ModelUnavailableError("Interrupted")
        return real(self, texts)

    monkeypatch.setattr(LocalEmbedder, "batch_size", 2)
    monkeypatch.setattr(LocalEmbedder, "documents", interrupted_once)
    assert not embedding.embed_pending()
    assert embedding.embed_pending()
    assert sum(len(texts) for texts in embedded if texts) == Embedding.objects.count() == 5


def test_other_work_gives_way_only_while_a_whole_site_is_being_embedded_here(db, monkeypatch):
    monkeypatch.setattr(embedding, "TEXTS_A_ROUND", 2)
    add_notices(1)
    embedding.embed_pending()
    add_notices(3)
    assert not embedding.needs_the_cores()
    add_notices(6)
    assert embedding.needs_the_cores()
    VectorSpace.objects.update(retry_at=timezone.now())
    assert not embedding.needs_the_cores(), "a failing model holds nothing up"


@pytest.mark.parametrize("rows", [5, 700, 5000])
def test_vectors_held_as_bytes_give_the_similarities_of_the_exact_ones(rows):
    exact = np.random.default_rng(rows).normal(size=(rows, 384)).astype(np.float32)
    exact /= np.linalg.norm(exact, axis=1, keepdims=True)
    held, names = Vectors(), list(map(str, range(rows)))
    for batch in np.array_split(np.arange(rows), 3):
        held.append([names[row] for row in batch], exact[batch], room_for=0)
    similar = held.compared_with(exact[3])
    assert np.abs(similar.values - exact @ exact[3]).max() < 0.005
    assert similar.nearest(20) == [names[row] for row in np.argsort(-similar.values)[:20]]


def test_the_quantised_reranker_agrees_with_its_model_card():
    passages = [
        "Berlin had a population of 3,520,031 registered inhabitants in an area of 891.82 square kilometers.",
        "Berlin is well known for its museums.",
    ]
    assert relevance("How many people live in Berlin?", passages) == pytest.approx([8.607, -4.320], abs=0.5)
