"""How long a model's first prompt is, and how often it holds the answer, on the content of BRONCOBOT_HOME.

    python -m benchmarks.evidence [QUESTIONS.jsonl] [--questions N] [--context TOKENS] [--show]

The prompt is the whole request as a loopback server receives it, tool schemas included. The calls are those
of a scripted model, which answers if it was sent the labelled answer and otherwise searches once. A real one
may search although it has the answer, and may search more often.
"""

import argparse
import json
import re
import statistics
from functools import partial
from pathlib import Path

from benchmarks.running import running_database

# isort: split
from django.test import override_settings

from analytics.evaluation.marking import has_answer, is_right_page, search_marks
from analytics.evaluation.questions import Question, read_questions
from benchmarks.questions import FOLDER
from chat.answering import trial
from chat.tools.pages import SEARCH, search_pages
from tests.chat.fake_providers import FakeProvider
from tests.chat.fake_script import Say, Seen, Use

RESULT = re.compile(r"<result>\n(.*?)</result>", re.DOTALL)


def results_in(seen: Seen) -> list[str]:
    """With their headings, which may hold a part of the answer."""
    return [result for said in seen.body["messages"] for result in RESULT.findall(said["content"] or "")]


def script(question: Question, seen: Seen) -> list[Say | Use]:
    for number, result in enumerate(results_in(seen), 1):
        if has_answer(question, result):
            return [Say(max(seen.results[number - 1].splitlines(), key=len), cites=number)]
    if seen.may_use_tools and not seen.rounds:
        return [Use(SEARCH.name, {"query": question.question})]
    return [Say("[no_answer]")]


def measured(question: Question, fake: FakeProvider) -> dict[str, float]:
    fake.script = partial(script, question)
    fake.seen.clear()
    retrieved = trial(question.question).retrieved
    calls = {"calls": len(fake.seen), "at most one call": len(fake.seen) <= 1}
    if not fake.seen:
        return calls
    body, results = fake.seen[0].body, results_in(fake.seen[0])
    holding = [result for result in results if has_answer(question, result)]
    right_pages = [
        f"page {p.hit.document_id}," for p in retrieved if p.hit and is_right_page(question, p.url)
    ]
    row = calls | {
        "characters": len(json.dumps(body, ensure_ascii=False)),
        "passages": len(results),
        "tools": len(body.get("tools", [])),
    }
    if not question.urls:
        return row
    hits = [passage.hit for passage in search_pages(question.question).passages if passage.hit]
    return row | {
        "found by the search": search_marks(question, hits)["found"],
        "in the prompt": bool(holding),
        "in the prompt, from a labelled page": any(page in each for each in holding for page in right_pages),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, nargs="?", default=FOLDER / "cpp-common.jsonl")
    parser.add_argument("--questions", type=int)
    parser.add_argument("--context", type=int, default=0)
    parser.add_argument("--show", action="store_true", help="print each question's figures")
    options = parser.parse_args()
    # Any passage at all would count as the answer to a question that asks only for a link.
    asked = (q for q in read_questions(options.file.read_bytes()) if q.kind != "link" and not q.history)
    rows = []
    with (
        running_database(),
        FakeProvider() as fake,
        override_settings(**fake.settings("openai"), LLM_CONTEXT=options.context),
    ):
        for question in [q for q in asked if q.is_answerable][: options.questions]:
            rows.append(row := measured(question, fake))
            if options.show:
                print(question.question, *row.values())
    for name in dict.fromkeys(name for row in rows for name in row):
        values = [row[name] for row in rows if name in row]
        if isinstance(values[0], bool):
            print(f"{name}: {statistics.fmean(values):.2f} of {len(values)}")
        else:
            print(f"{name}: median {statistics.median(values):,g}, most {max(values):,}, of {len(values)}")


if __name__ == "__main__":
    main()
