"""The quality gate: the starter question set against its baseline."""

import subprocess
import sys

import pytest
from django.core.management import CommandError

from broncobot.hooks import app_hooks
from campus import tasks as campus_tasks
from corpus.search import ranking

from .conftest import STARTER_SET

BASELINE = STARTER_SET.with_name("starter-baseline.json")


@pytest.fixture(autouse=True)
def new_install(transactional_db):
    for install in app_hooks("presets", "install").values():
        install()
    campus_tasks.extract()


def test_the_starter_questions_are_within_their_baseline(evaluate):
    assert "Within the baseline." in evaluate(STARTER_SET.read_bytes(), "--baseline", BASELINE).printed


def test_breaking_retrieval_fails_the_gate(evaluate, monkeypatch):
    blend = ranking.blend
    monkeypatch.setattr(ranking, "blend", lambda *arguments: blend(*arguments)[-2:])  # keeps the worst
    with pytest.raises(CommandError, match=r"(?s)mrr went from.*right went from") as failure:
        evaluate(STARTER_SET.read_bytes(), "--baseline", BASELINE)
    assert failure.value.returncode == 1


def test_the_figures_agree_with_the_outside_grader(evaluate, site, shared_data, settings, tmp_path):
    settings.BRONCOBOT_RATE_LIMIT, questions = "off", tmp_path / "some.jsonl"
    questions.write_bytes(b"".join(STARTER_SET.read_bytes().splitlines(keepends=True)[-18:]))
    printed = map(str.split, evaluate(questions.read_bytes()).printed.splitlines())
    ours = {words[0]: words[1] for words in printed if words[2:3] == ["over"]}
    for what in ("search", "answers"):
        grade = [sys.executable, shared_data.parent / "grade.py", what, questions, "--url", site.url]
        last_line = subprocess.run(grade, capture_output=True, text=True, check=True).stdout.splitlines()[-1]
        theirs = dict(pair.split("=") for pair in last_line.split() if not pair.startswith(("ms", "chars")))
        assert theirs and theirs.items() <= ours.items()
