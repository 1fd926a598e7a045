"""The quality gate: questions on a made-up campus, against their baseline."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError

from corpus.search import ranking

from . import gate_campus

QUESTIONS = Path(__file__).with_name("gate_questions.jsonl")
BASELINE = Path(__file__).with_name("gate_baseline.json")


@pytest.fixture(autouse=True)
def campus(transactional_db):
    gate_campus.load()


def test_the_questions_are_within_their_baseline(evaluate):
    if os.environ.get("WRITE_BASELINE"):
        print(evaluate(QUESTIONS.read_bytes(), "--write-baseline", BASELINE).printed)
    else:
        assert "Within the baseline." in evaluate(QUESTIONS.read_bytes(), "--baseline", BASELINE).printed


def test_a_ranking_by_words_and_meaning_alone_fails_the_gate(evaluate, monkeypatch):
    blend = ranking.WEIGHTS["blend"]
    for signal in blend.keys() - {"meaning", *ranking.KEYWORD_SIGNALS}:
        monkeypatch.setitem(blend, signal, 0)
    monkeypatch.setitem(ranking.WEIGHTS, "read", {"blend": 1})
    with pytest.raises(CommandError, match="Worse than the baseline") as failure:
        evaluate(QUESTIONS.read_bytes(), "--baseline", BASELINE)
    assert failure.value.returncode == 1


def test_the_figures_agree_with_the_outside_grader(evaluate, site, shared_data, settings, tmp_path):
    settings.BRONCOBOT_RATE_LIMIT, questions = "off", tmp_path / "some.jsonl"
    questions.write_bytes(b"".join(QUESTIONS.read_bytes().splitlines(keepends=True)[-12:]))
    printed = map(str.split, evaluate(questions.read_bytes()).printed.splitlines())
    ours = {words[0]: words[1] for words in printed if words[2:3] == ["over"]}
    for what in ("search", "answers"):
        grade = [sys.executable, shared_data.parent / "grade.py", what, questions, "--url", site.url]
        last_line = subprocess.run(grade, capture_output=True, text=True, check=True).stdout.splitlines()[-1]
        theirs = dict(pair.split("=") for pair in last_line.split() if not pair.startswith(("ms", "chars")))
        assert theirs and theirs.items() <= ours.items()
