"""How many rewordings the answer book matches, how many near misses it takes for them, and how quickly.

python -m benchmarks.book [FILE] [--show]

FILE is in benchmarks/labelled, and is book-held-out.txt unless given. --show lists those that it gets wrong.
"""

import statistics
import sys
import time
from pathlib import Path
from typing import NamedTuple

from . import running  # noqa: F401 (sets Django up)

# isort: split
from chat.standards import matching, others
from chat.standards.standard import standards
from corpus.language.words import lines_of

LABELLED = Path(__file__).with_name("labelled")


class Labelled(NamedTuple):
    id: str
    means: bool
    message: str


def labelled(file: str) -> list[Labelled]:
    rows = (line.split(" ", 2) for line in lines_of(LABELLED / file))
    return [Labelled(name, mark == "=", message) for name, mark, message in rows]


def matches_one_wording(case: Labelled) -> bool:
    """As for an editor's own question, which has no other wordings."""
    return bool(others.meant_among(case.message, (others.question_of("own", (standards()[case.id].asks,)),)))


def gets_the_answer(wording: str, message: str) -> bool:
    own = others.question_of("own", (wording,))
    filed_under = others.same_as(own)
    return bool(
        others.meant_among(message, (own,)) or (filed_under and matching.match(message).meant is filed_under)
    )


def report(cases: list[Labelled], show: bool) -> None:
    found = {case: matching.match(case.message) for case in cases}
    taken = {case for case in cases if found[case].meant is standards()[case.id]}
    same, near = [case for case in cases if case.means], [case for case in cases if not case.means]
    meaning_one = {case.message for case in same}
    figures = {
        "rewordings matched": [case in taken for case in same],
        "rewordings taken for another question": [bool(found[c].meant) and c not in taken for c in same],
        "rewordings matched or closest": [
            c.id in [m.standard.id for m in found[c].nearest[:1]] for c in same
        ],
        "rewordings given the right office": [found[c].office == standards()[c.id].office for c in same],
        "near misses matched": [case in taken for case in near],
        "near misses that mean no question, taken for any": [
            bool(found[case].meant) for case in near if case.message not in meaning_one
        ],
        "with one wording, rewordings matched": list(map(matches_one_wording, same)),
        "with one wording, near misses matched": list(map(matches_one_wording, near)),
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
    cases = labelled(next((name for name in sys.argv[1:] if name != "--show"), "book-held-out.txt"))
    report(cases, "--show" in sys.argv)
    for mark, name in (("=", "rewordings"), ("!", "near misses")):
        pairs = [line.split(f" {mark} ") for line in lines_of(LABELLED / "pairs.txt") if f" {mark} " in line]
        print(
            f"editors' own, {name} matched: {sum(gets_the_answer(*pair) for pair in pairs)} of {len(pairs)}"
        )
    median = statistics.median(milliseconds(case.message) for case in cases[:200])
    print(f"a message that is embedded already: median {median:.1f} ms of CPU")


if __name__ == "__main__":
    main()
