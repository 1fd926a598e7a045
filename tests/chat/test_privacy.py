"""What leaves the machine, and where to."""

import pytest
from django.db import IntegrityError, connection

from broncobot.postgres import EmbeddedPostgres
from chat.providers.config import configured
from chat.tools.registry import TOOLS
from corpus import embedders, localmodels
from corpus.localmodels import ModelUnavailableError, runtime

PRIVATE = "my ssn is 123-45-6789, how much is a parking permit"


@pytest.mark.parametrize("key", ["ANTHROPIC_API_KEY", "OPENAI_API_KEY", "OPENROUTER_API_KEY"])
def test_a_hosted_key_goes_to_another_address_only_if_its_provider_is_named(settings, key):
    setattr(settings, key, "sk-secret")
    settings.LLM_BASE_URL, settings.LLM_MODEL = "http://localhost:11434/v1", "llama"
    assert (configured().provider.name, configured().key) == ("compatible", "unused")
    settings.LLM_PROVIDER = key.partition("_")[0].lower()
    assert (configured().base_url, configured().key) == (settings.LLM_BASE_URL, "sk-secret")


def test_vectors_left_from_gemini_send_no_query_there(settings):
    settings.GOOGLE_API_KEY = "stray"
    with pytest.raises(ModelUnavailableError, match="EMBEDDING_PROVIDER"):
        embedders.embedder_for("gemini", "gemini-embedding-001")


def test_search_and_the_tools_redact_before_they_embed_or_trace(student, parking, monkeypatch):
    embedded, real = [], embedders.LocalEmbedder.query
    monkeypatch.setattr(
        embedders.LocalEmbedder, "query", lambda self, text: embedded.append(text) or real(self, text)
    )
    assert student.client.get("/api/search", {"q": PRIVATE, "rerank": "false"}).json()["results"]
    traced = TOOLS["search_corpus"].call({"query": PRIVATE}).arguments
    assert len(embedded) >= 2 and "parking" in traced["query"]
    assert "6789" not in f"{embedded} {traced}"


def test_the_embedded_database_logs_no_words_of_a_failed_statement(transactional_db, settings):
    with pytest.raises(IntegrityError), connection.cursor() as cursor:
        cursor.execute("INSERT INTO chat_answer (question) VALUES (%s)", [PRIVATE])
    log = EmbeddedPostgres(settings.BRONCOBOT_HOME).log.read_text()
    assert "violates not-null constraint" in log and PRIVATE not in log


def test_the_default_models_are_fetched_at_a_fixed_commit(monkeypatch):
    monkeypatch.setattr("huggingface_hub.hf_hub_download", lambda name, file, revision: revision)
    for name in (localmodels.EMBEDDER, localmodels.RERANKER):
        assert len(runtime.fetch(name, "config.json").name) == 40
