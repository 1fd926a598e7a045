"""How conversations are understood.

python -m benchmarks.conversations QUESTIONS.jsonl    prints the reading of each last message
python -m benchmarks.conversations --fit              fits the weights in chat/understanding/leaning.py
"""

import json
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from . import running  # noqa: F401 (sets Django up)

# isort: split
from benchmarks.fitting import fit_chance
from chat import meaning
from chat.question import Question
from chat.safety.redaction import redact
from chat.standards.matching import match
from chat.standards.standard import standards
from chat.understanding import Campus, understand
from chat.understanding.clauses import pieces
from chat.understanding.leaning import Message
from corpus.language.words import lines_of

PAIRS = Path(__file__).with_name("labelled") / "followups.txt"
START = {
    "points_back": 2,
    "continues": 2,
    "no_topic": 1,
    "topic_words": -1,
    "length": -1,
    "known": -6,
    "same_office": 3,
    "bridge": 6,
}
FOLDS = 5


def understood(message: str, earlier: Sequence[str] = ()) -> Question:
    question = Question()
    for said in [*earlier, message]:
        question = understand(redact(said), question, Campus(answerable=standards()))
    return question


def show(path: Path) -> None:
    for row in map(json.loads, path.read_text("utf-8").splitlines()):
        print(" | ".join([*row.get("history", []), row["question"]]))
        question = understood(row["question"], row.get("history", []))
        for part in question.parts:
            standard = part.standard and f"{'=' if part.standard.same else '~'} {part.standard.key}"
            print(
                "    ",
                question.kind,
                *question.choices,
                repr(part.text),
                standard or "",
                part.office,
                *sorted(part.audiences),
            )


def fit() -> None:
    cases = []
    for before, mark, said in (re.split(" ([>!]) ", line) for line in lines_of(PAIRS)):
        piece = pieces(said, meaning.gist)[0]
        message = Message(piece, match(piece.said))
        if message.matches.likeness and not piece.moves_on:  # no weight decides the others
            cases.append((message.need() | message.fit(match(before)), mark == ">"))
    print({name: round(weight, 1) for name, weight in fit_chance(*zip(*cases, strict=True), START).items()})
    right: dict[bool, list[bool]] = {True: [], False: []}
    for fold in range(FOLDS):
        others = [case for n, case in enumerate(cases) if n % FOLDS != fold]
        weights = fit_chance(*zip(*others, strict=True), START)
        for signals, follows in cases[fold::FOLDS]:
            odds = weights["bias"] + sum(weights[name] * value for name, value in signals.items())
            right[follows].append((odds > 0) == follows)
    for name, follows in ("follow-ups joined", True), ("new subjects left alone", False):
        print(f"{name}, cross-validated: {sum(right[follows])} of {len(right[follows])}")


if __name__ == "__main__":
    fit() if sys.argv[1] == "--fit" else show(Path(sys.argv[1]))
