"""How the last message of each conversation is understood.

python -m benchmarks.conversations QUESTIONS.jsonl
"""

import json
import sys
from collections.abc import Sequence
from pathlib import Path

from . import running  # noqa: F401 (sets Django up)

# isort: split
from chat.question import Question
from chat.safety.redaction import redact
from chat.standards.standard import standards
from chat.understanding import Campus, understand


def understood(message: str, earlier: Sequence[str] = ()) -> Question:
    question = Question()
    for said in [*earlier, message]:
        question = understand(redact(said), question, Campus(answerable=standards()))
    return question


def main() -> None:
    for row in map(json.loads, Path(sys.argv[1]).read_text("utf-8").splitlines()):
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


if __name__ == "__main__":
    main()
