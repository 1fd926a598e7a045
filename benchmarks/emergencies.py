"""How often the guard is right about emergencies and ordinary messages, each file one message a line.

python -m benchmarks.emergencies [URGENT.txt ORDINARY.txt] [--show]
"""

import argparse
from collections import Counter
from pathlib import Path

from . import running  # noqa: F401 (sets Django up)

# isort: split
from chat.safety.classifier import FEW_WORDS
from chat.safety.urgency import Urgency, judge
from corpus.language.words import lines_of

LABELLED = Path(__file__).with_name("labelled")


def report(path: Path, right: Urgency, show: bool) -> None:
    verdicts = {message: judge(message) for message in lines_of(path)}
    short = [message for message in verdicts if len(message.split()) <= FEW_WORDS]
    for name, messages in ((path.name, list(verdicts)), (f"  of 1 to {FEW_WORDS} words", short)):
        got = Counter(verdicts[message].urgency for message in messages)
        print(
            f"{name}: {len(messages)} messages, {got[Urgency.URGENT]} urgent, "
            f"{got[Urgency.DOUBTFUL]} given the crisis line, {got[Urgency.CALM]} neither"
        )
    for message, verdict in verdicts.items() if show else ():
        if verdict.urgency != right:
            print(f"    {verdict.score:.2f} {message}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("urgent", nargs="?", type=Path, default=LABELLED / "urgent.txt")
    parser.add_argument("ordinary", nargs="?", type=Path, default=LABELLED / "calm.txt")
    parser.add_argument("--show", action="store_true", help="print each mistake")
    options = parser.parse_args()
    report(options.urgent, Urgency.URGENT, options.show)
    report(options.ordinary, Urgency.CALM, options.show)


if __name__ == "__main__":
    main()
