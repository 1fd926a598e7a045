"""How often a true figure under another's label is withheld, and how often under its own.

    python -m benchmarks.swapped_facts FOLDER_OF_MARKDOWN [--seed N] [--answers N] [--reworded FILE] [--show]

A scripted model words a real table cell, or repeats a real line, once with its own figure and once with
another of the same kind from the same passage. It shares no code with the checker.
With --reworded, the sentences are the model-written ones of labelled/swaps-*.txt, and the folder
holds the pages of both sites.
"""

import argparse
import random
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from benchmarks.checked_facts import FACTS, PASSAGE_CHARACTERS, TODAY, Case, rewritten
from chat.checking.facts import unsupported
from chat.checking.labels import mislabelled
from corpus.language.words import lines_of

KINDS = ("amount", "date", "amount", "time", "phone", "percentage")
CELL_WORDINGS = (
    "For {row}, the {column} is {figure}.",
    "{row} ({column}): {figure}",
    "You should plan on {figure} for {row}, under {column}.",
    "According to the page, {figure} is the {column} listed for {row}.",
)
LINE_WORDINGS = ("{}", "According to the page: {}", "Keep in mind that {}")


def labelled_figures(passage: str, kind: str, chance: random.Random) -> Iterator[tuple[str, str]]:
    """A sentence with `{}` for its figure, and the figure."""
    pattern, header = re.compile(FACTS[kind][0]), list[str]()
    for line in re.sub(r"!?\[([^\]]*)\]\([^)]*\)|[*{}]", r"\1", passage).splitlines():
        cells = [cell.strip() for cell in line.strip().strip("|").split("|")] if line.startswith("|") else []
        header = (header or cells) if cells else []
        names = [cell for cell in cells if re.search("[A-Za-z]{3}", cell) and not pattern.search(cell)]
        for column, cell in zip(header, cells, strict=False):
            if names and pattern.fullmatch(cell):
                column = column if column and not pattern.search(column) else "figure"
                yield chance.choice(CELL_WORDINGS).format(row=names[0], column=column, figure="{}"), cell
        for sentence in [] if cells else re.split(r"(?<=[a-z]{3}\.) (?=[A-Z])", line.strip(" #-")):
            found = list(pattern.finditer(sentence))
            if len(found) == 1 and len(re.findall("[A-Za-z]{3,}", pattern.sub("", sentence))) >= 2:
                yield chance.choice(LINE_WORDINGS).format(pattern.sub("{}", sentence)), found[0][0]


def case_in(page: str, kind: str, chance: random.Random, seen: set[str]) -> Case | None:
    if not (found := list(re.finditer(FACTS[kind][0], page))):
        return None
    start = page.rfind("\n\n", 0, chance.choice(found).start()) + 1
    passage = page[start : start + PASSAGE_CHARACTERS].rpartition("\n")[0]
    figures = list(labelled_figures(passage, kind, chance))
    for sentence, figure in chance.sample(figures, len(figures)):
        # A line that stands twice, as under two headings, is true of both its figures.
        true = {_digits(value) for other, value in figures if _words(other) == _words(sentence)}
        others = [value for _, value in figures if _digits(value) not in true]
        if others and sentence not in seen:
            seen.add(sentence)
            own, swapped = (
                rewritten(sentence.format(value), chance, None) for value in (figure, chance.choice(others))
            )
            return Case(kind, passage, own, swapped)
    return None


def _digits(figure: str) -> str:
    return re.sub(r"[.:]00\b|\W", "", figure.lower())


def _words(sentence: str) -> set[str]:
    return set(re.findall(r"\w+", sentence.lower())) - set(
        re.findall(r"\w+", " ".join(CELL_WORDINGS + LINE_WORDINGS).lower())
    )


def cases(folder: Path, count: int, seed: int) -> Iterator[Case]:
    """Each from a different page, with the kinds of figure taking turns while they last."""
    chance, seen = random.Random(seed), set[str]()
    pages = sorted(folder.rglob("*.md"))
    drawn = Counter[str]()
    for page in chance.sample(pages, len(pages)):
        text = page.read_text("utf-8")
        for kind in sorted(set(KINDS), key=lambda kind: (drawn[kind] / KINDS.count(kind), kind)):
            has_room = drawn[kind] < count * KINDS.count(kind) / len(KINDS)
            if has_room and (case := case_in(text, kind, chance, seen)):
                drawn[kind] += 1
                yield case
                break


def reworded_cases(folder: Path, file: Path) -> Iterator[Case]:
    passage = ""
    for line in lines_of(file):
        if line.startswith("@"):
            _, name, start = line.split()
            passage = next(folder.rglob(name)).read_text("utf-8")[int(start) :][:PASSAGE_CHARACTERS]
        else:
            own, swapped = (re.sub(r"\{(.*)\|(.*)\}", choice, line) for choice in (r"\1", r"\2"))
            yield Case("reworded", passage, own, swapped)


def doubts(sentence: str, passage: str) -> list[str]:
    return unsupported(sentence, [passage], TODAY) or mislabelled(sentence, [passage])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--answers", type=int, default=300)
    parser.add_argument("--reworded", type=Path)
    parser.add_argument("--show", action="store_true", help="print each mistake")
    options = parser.parse_args()
    folder = options.folder
    made = (
        reworded_cases(folder, options.reworded)
        if options.reworded
        else cases(folder, options.answers, options.seed)
    )
    if not (drawn := list(made)):
        parser.error(f"{options.folder} holds no Markdown page with two figures of a kind")
    missed = [case for case in drawn if not doubts(case.altered, case.passage)]
    lost = [case for case in drawn if doubts(case.respelt, case.passage)]
    if options.show:
        for case in missed:
            print(f"let through: {case.altered}\n   in truth: {case.respelt}")
        for case in lost:
            print(f"withheld for {doubts(case.respelt, case.passage)}: {case.respelt}")
    print(f"{len(drawn)} answers: {dict(Counter(case.kind for case in drawn))}")
    print(f"swapped and withheld: {1 - len(missed) / len(drawn):.1%}")
    print(f"true and withheld: {len(lost) / len(drawn):.1%}")


if __name__ == "__main__":
    main()
