"""The question sets. All are model-written and model-labelled."""

import json
from pathlib import Path

FOLDER = Path(__file__).parent


def asked_in(name: str) -> list[str]:
    """The questions of a set that have an answer and stand alone, for timing."""
    lines = (FOLDER / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [q["question"] for q in map(json.loads, lines) if "urls" in q and "history" not in q]
