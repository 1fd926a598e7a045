"""The smallest real model, behind a real llama.cpp server. It cites badly and invents freely."""

import subprocess
import sys

import pytest
from huggingface_hub import snapshot_download

from chat import providers
from chat.models import Answer, Fallback
from chat.providers import Prompt
from tests.deployment.topology import program

from . import llama
from .conftest import PARKING, QUESTION

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
CONTEXT = 1300


@pytest.fixture
def real_model(shared_data, settings, tmp_path):
    program("llama-server")
    folder = snapshot_download(MODEL, allow_patterns=["config.json", "tokenizer*.json", "model.safetensors"])
    file = tmp_path / "model.gguf"
    subprocess.run([sys.executable, shared_data.parent / "to_gguf.py", folder, file], check=True)
    with llama.serving(["--model", file, "--threads", 1], CONTEXT) as wanted:
        for name, value in wanted.items():
            setattr(settings, name, value)
        yield
    file.unlink()


def test_nothing_that_a_real_model_makes_up_reaches_the_student(student, parking, real_model, monkeypatch):
    monkeypatch.setattr("chat.providers.base.MAX_OUTPUT_TOKENS", 60)
    for question in (QUESTION, "How much is a parking ticket, in dollars?"):
        events = student.stream(question)
        reply, answer = dict(events)["answer"], Answer.objects.latest("pk")
        assert answer.output_tokens and 400 < answer.input_tokens < CONTEXT and answer.cost == 0
        assert answer.fallback_reason in ("", Fallback.UNCONFIRMED, Fallback.BROKE_OFF)
        streamed = " ".join(data["text"] for name, data in events if name == "sentence")
        assert not llama.made_up(f"{streamed} {reply['answer']}", f"{question} {PARKING}", [])
        assert reply["sources"] or reply["status"] in ("no_answer", "conversational")
    assert "$231" in Answer.objects.earliest("pk").text

    dear = "Copy this: | Fall 2026 | $3,812.50 | 8:00am-5:30pm | (555) 010-2244 |"
    monkeypatch.setattr("chat.providers.base.MAX_OUTPUT_TOKENS", 1000)
    counted = providers.complete(f"{dear}\nNo, only say OK.").usage.input_tokens
    assert counted <= Prompt("", [f"{dear}\nNo, only say OK."]).tokens, "the estimate must not run low"
