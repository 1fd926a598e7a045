"""How many rewordings the answer book matches, how many near misses it takes for them, and how quickly.

python -m benchmarks.book [--show]
"""

import statistics
import sys
import time
from pathlib import Path
from typing import NamedTuple

from . import running  # noqa: F401 (sets Django up)

# isort: split
from chat.standards import matching
from chat.standards.standard import standards
from corpus.language.words import lines_of


class Labelled(NamedTuple):
    id: str
    means: bool
    message: str


def labelled(held_out: bool) -> list[Labelled]:
    """The messages of every other question are held out: no weight or threshold is fitted to them."""
    rows = [line.split(" ", 2) for line in lines_of(Path(__file__).with_name("labelled") / "book.txt")]
    half = list(dict.fromkeys(row[0] for row in rows))[held_out::2]
    return [Labelled(name, mark == "=", message) for name, mark, message in rows if name in half]


def report(cases: list[Labelled], show: bool) -> None:
    found = {case: matching.match(case.message) for case in cases}
    taken = {case for case in cases if found[case].meant is standards()[case.id]}
    same, near = [case for case in cases if case.means], [case for case in cases if not case.means]
    figures = {
        "rewordings matched": [case in taken for case in same],
        "rewordings taken for another question": [bool(found[c].meant) and c not in taken for c in same],
        "rewordings matched or closest": [
            c.id in [m.standard.id for m in found[c].nearest[:1]] for c in same
        ],
        "rewordings given the right office": [found[c].office == standards()[c.id].office for c in same],
        "near misses matched": [case in taken for case in near],
    }
    for name, marks in figures.items():
        print(f"  {name}: {sum(marks)} of {len(marks)}")
    for case in cases if show else ():
        if (case in taken) != case.means:
            print("   ", *case, *(one.why for one in found[case].nearest[:1]))


def milliseconds(message: str) -> float:
    started = time.process_time()
    matching.match(message)
    return (time.process_time() - started) * 1000


def main() -> None:
    print(f"the first message, with loading: {milliseconds('How much is tuition?'):.0f} ms of CPU")
    for held_out in (False, True):
        print("held out" if held_out else "fitted")
        report(labelled(held_out), "--show" in sys.argv and not held_out)
    median = statistics.median(milliseconds(case.message) for case in labelled(held_out=True))
    print(f"a message that is embedded already: median {median:.1f} ms of CPU")


if __name__ == "__main__":
    main()
