"""How long a model's first prompt is, and how often it holds the answer, on the content of BRONCOBOT_HOME.

    python -m benchmarks.evidence [QUESTIONS.jsonl] [--questions N] [--context TOKENS] [--show]

The prompt is the whole request as a loopback server receives it, tool schemas included.
"""

import argparse
import json
import re
import statistics
from pathlib import Path

from benchmarks.running import running_database

# isort: split
from django.test import override_settings

from analytics.evaluation.marking import has_answer, is_right_page, search_marks
from analytics.evaluation.questions import Question, read_questions
from benchmarks.questions import FOLDER
from chat.answering import trial
from tests.chat.fake_providers import FakeProvider
from tests.chat.fake_script import Say

RESULT = re.compile(r"<result>\n(.*?)</result>", re.DOTALL)


def measured(question: Question, fake: FakeProvider) -> dict[str, float]:
    """Empty if no model was called."""
    fake.seen.clear()
    retrieved = trial(question.question, question.history).retrieved
    if not fake.seen:
        return {}
    body = fake.seen[-1].body
    hits = [passage.hit for passage in retrieved if passage.hit]
    right_pages = [f"page {hit.document_id}," for hit in hits if is_right_page(question, hit.url)]
    results = RESULT.findall(body["messages"][-1]["content"])
    from_a_right_page = [result for result in results if any(page in result for page in right_pages)]
    return {
        "characters": len(json.dumps(body, ensure_ascii=False)),
        "passages": len(results),
        "tools": len(body.get("tools", [])),
        "found by the search": search_marks(question, hits)["found"],
        "in the prompt": any(has_answer(question, result) for result in from_a_right_page),
        "in the prompt, from any page or record": any(has_answer(question, result) for result in results),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, nargs="?", default=FOLDER / "cpp-common.jsonl")
    parser.add_argument("--questions", type=int)
    parser.add_argument("--context", type=int, default=0)
    parser.add_argument("--show", action="store_true", help="print each question's figures")
    options = parser.parse_args()
    questions = [q for q in read_questions(options.file.read_bytes()) if q.is_answerable][: options.questions]
    rows = []
    with (
        running_database(),
        FakeProvider(lambda seen: [Say("[no_answer]")]) as fake,
        override_settings(**fake.settings("openai"), LLM_CONTEXT=options.context),
    ):
        for question in questions:
            rows += filter(None, [row := measured(question, fake)])
            if options.show:
                print(question.question, *row.values())
    print(f"{len(questions)} questions, of which {len(rows)} went to the model")
    for name in rows[0]:
        values = [row[name] for row in rows]
        if isinstance(values[0], bool):
            print(f"{name}: {statistics.fmean(values):.2f}")
        else:
            print(f"{name}: median {statistics.median(values):,.0f}, most {max(values):,}")


if __name__ == "__main__":
    main()
