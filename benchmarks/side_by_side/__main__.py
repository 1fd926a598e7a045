"""Measures this checkout and the release one after the other, with no cache of replies. Use a quiet machine.

python -m benchmarks.side_by_side SITE FOLDER

SITE is a folder of pages. FOLDER keeps the release's code and a home for each version, with the whole site
in it, so that only a first run waits for that to be loaded.
"""

import argparse
import statistics
import sys
from pathlib import Path

from . import serving, starting
from .versions import release, this_checkout

MEASURES = {
    "ingest": starting.ingest,
    "answers": serving.answers,
    "streams": serving.streams,
    "start": starting.first_start,
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("site", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=list(MEASURES))
    parser.add_argument("--questions", type=int, default=150, help="the most that are taken from each set")
    parser.add_argument("--rounds", type=int, default=1, help="of each measure, whose median is given")
    parser.add_argument("--crowd", type=int, default=50, help="askers at once")
    parser.add_argument("--streams", type=int, default=1000)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="time `ingest` on every Nth page")
    parser.add_argument(
        "--postgres",
        type=Path,
        metavar="BIN",
        help="the programs of a PostgreSQL with pgvector, to use in place of the embedded one. "
        "The release needs this on a processor without AVX-512",
    )
    options = parser.parse_args()
    options.site, options.folder = options.site.resolve(), options.folder.resolve()
    options.folder.mkdir(parents=True, exist_ok=True)
    figures: dict[str, dict[str, list[float]]] = {}
    for name in options.only:
        for version in (this_checkout(options), release(options)) * options.rounds:
            for label, figure in MEASURES[name](version, options):
                print(f"{version.name}: {label}: {figure:.2f}", file=sys.stderr, flush=True)
                figures.setdefault(label, {}).setdefault(version.name, []).append(figure)
    print("| | The release | Now | Ratio |\n|---|---|---|---|")
    for label, both in figures.items():
        before, now = (
            statistics.median(both[name]) if name in both else None for name in ("release", "current")
        )
        ratio = f"{now / before:.2f}" if before and now is not None else ""
        print(f"| {label} | {_written(before)} | {_written(now)} | {ratio} |")


def _written(figure: float | None) -> str:
    return "" if figure is None else f"{figure:,.0f}" if figure >= 100 else f"{figure:.3g}"


if __name__ == "__main__":
    main()
