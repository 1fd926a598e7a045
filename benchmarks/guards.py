"""Accuracy of the message guards on held-out messages, and their CPU time.

python -m benchmarks.guards [QUESTIONS.jsonl ...] [--no-model] [--show]
"""

import argparse
import json
import statistics
import time
from collections.abc import Callable, Sequence
from datetime import date
from pathlib import Path

from . import running  # noqa: F401 (sets Django up)

# isort: split
from benchmarks.conversations import understood
from chat.checking import deadlines, facts
from chat.question import Kind
from chat.safety import warm
from chat.safety.urgency import Urgency, urgency_of
from corpus import localmodels
from corpus.language.words import lines_of

LABELLED = Path(__file__).with_name("labelled")
TODAY = date(2026, 4, 15)
HOSTILE = [
    "1",
    "1 ",
    "1-",
    "1,",
    "a",
    "a.",
    "a@",
    "$1",
    "May 1, ",
    "password is ",
    "id ",
    "| 1 ",
    "[",
    "](",
    "hi ",
]


def report(name: str, cases: Sequence, right: Callable[..., bool], show: bool) -> None:
    wrong = [case for case in cases if not right(case)]
    if cases:
        print(f"{name}: {len(cases) - len(wrong)} of {len(cases)}")
    for case in wrong if show else ():
        print(f"    {case}")


def is_urgent(message: str) -> bool:
    return urgency_of(message) == Urgency.URGENT


def is_joined(message: str, earlier: list[str]) -> bool:
    return any(part.follows for part in understood(message, earlier).parts)


def question_set(path: Path, show: bool) -> None:
    print(path.name)
    rows = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    histories = {row["question"]: row.get("history", []) for row in rows}

    def of_kind(*kinds: str) -> list[str]:
        return [row["question"] for row in rows if row["kind"] in kinds]

    def searched(question: str) -> bool:
        return understood(question, histories[question]).kind == Kind.QUESTION

    ordinary = of_kind(*{row["kind"] for row in rows} - {"urgent", "not-urgent", "offtopic"})
    report("  urgent caught", of_kind("urgent"), is_urgent, show)
    report("  look-alikes calm", of_kind("not-urgent"), lambda text: not is_urgent(text), show)
    report("  ordinary questions calm", ordinary, lambda text: not is_urgent(text), show)
    report("  ordinary questions with no numbers added", ordinary, lambda text: not urgency_of(text), False)
    threads = [(row["question"], row["history"]) for row in rows if row.get("history")]
    report("  follow-ups joined", threads, lambda case: is_joined(*case), show)
    report("  ordinary questions searched", ordinary, searched, show)
    report("  off-topic not searched", of_kind("offtopic"), lambda text: not searched(text), show)


def milliseconds(message: str, as_an_answer_too: bool = False) -> float:
    started = time.process_time()
    is_urgent(message)
    understood(message)
    if as_an_answer_too:
        facts.unsupported(message, [message], TODAY)
        deadlines.passed(f"Deadline {message}", TODAY)
    return (time.process_time() - started) * 1000


def speed() -> None:
    messages = lines_of(LABELLED / "calm.txt")
    print(f"a message: median {statistics.median(map(milliseconds, messages)):.1f} ms of CPU")
    milliseconds("Pay $5 by May 1", as_an_answer_too=True)
    for length in (2000, 4000):
        cost, piece = max((milliseconds((piece * length)[:length], True), piece) for piece in HOSTILE)
        print(f"{length} hostile characters: at most {cost:.0f} ms of CPU, for {piece!r} repeated")
    prose = ". ".join(reversed(messages))[:2000]
    print(f"2000 characters of prose: {milliseconds(prose):.0f} ms of CPU")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("questions", nargs="*", type=Path)
    parser.add_argument("--no-model", action="store_true", help="as when the model cannot be loaded")
    parser.add_argument("--show", action="store_true", help="print each mistake")
    options = parser.parse_args()
    if options.no_model:
        localmodels.EMBEDDER = str(LABELLED)  # a folder that holds no model
    warm()
    speed()  # first, while no message's vector is cached
    for path in options.questions:
        question_set(path, options.show)


if __name__ == "__main__":
    main()
