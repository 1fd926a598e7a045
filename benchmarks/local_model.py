"""Grades a model that llama.cpp serves on this machine, beside quoting, on the content of BRONCOBOT_HOME.

    python -m benchmarks.local_model [--gguf FILE] [--questions 20] [--context TOKENS] [--show]

Needs `llama-server`, which downloads SmolLM2-1.7B-Instruct unless a file is given.
Fails if a made-up figure reached the student.
"""

import argparse
import statistics
from collections import Counter
from pathlib import Path

from benchmarks.running import running_database

# isort: split
from django.test import override_settings

from analytics.evaluation.marking import answer_marks
from analytics.evaluation.questions import Question, read_questions
from benchmarks.questions import FOLDER
from chat.answering import trial
from chat.models import Answer, Mode
from chat.providers.config import OWN_SERVER_CONTEXT
from corpus.markup import CITATION
from tests.chat import llama

MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct-GGUF:Q4_K_M"


def report(name: str, questions: list[Question], answers: list[Answer]) -> None:
    marks = list(map(answer_marks, questions, answers))
    counts = {mark: sum(each[mark] for each in marks) for mark in ("right", "sure_and_right", "wrong")}
    seconds = statistics.median(answer.total_ms or 0 for answer in answers) / 1000
    ways = Counter(str(answer.fallback_reason or answer.mode) for answer in answers)
    print(f"{name}: of {len(answers)}, {counts}, median {seconds:.1f} s, {dict(ways)}")


def made_up(answer: Answer) -> set[int]:
    """In the model's own sentences. The notes after its last citation are ours."""
    cited_up_to = max((mark.end() for mark in CITATION.finditer(answer.text)), default=0)
    written = answer.text[:cited_up_to] or answer.text.partition("\n\n")[0]
    return llama.made_up(written, answer.question, answer.sources) if answer.mode == Mode.MODEL else set()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gguf", type=Path)
    parser.add_argument("--file", type=Path, default=FOLDER / "cpp-common.jsonl")
    parser.add_argument("--questions", type=int, default=20)
    parser.add_argument("--context", type=int, default=OWN_SERVER_CONTEXT)
    parser.add_argument("--show", action="store_true", help="print each answer, and what was withheld")
    options = parser.parse_args()
    answerable = [q for q in read_questions(options.file.read_bytes()) if q.is_answerable and not q.history]
    questions = answerable[:: max(1, len(answerable) // options.questions)][: options.questions]
    model = ["--model", options.gguf] if options.gguf else ["-hf", MODEL]
    with running_database():
        report("quoted", questions, [trial(question.question, paid=False) for question in questions])
        answers = []
        with llama.serving(model, options.context) as wanted, override_settings(**wanted):
            for question in questions:
                answers.append(answer := trial(question.question))
                if options.show:
                    asked = f"\n{answer.question} ({answer.status}, {answer.input_tokens} tokens in)"
                    print(asked, answer.text, *answer.withheld, sep="\n", flush=True)
    report("model", questions, answers)
    invented = {answer.question: numbers for answer in answers if (numbers := made_up(answer))}
    print(f"made-up figures shown: {invented or 'none'}")
    raise SystemExit(bool(invented))


if __name__ == "__main__":
    main()
