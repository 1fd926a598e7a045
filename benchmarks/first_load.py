"""Loads a site into a running server, asking questions throughout, and reports the time and memory it took.

python -m benchmarks.first_load NEW_HOME SITE
"""

import statistics
import sys
import time
from collections import Counter
from contextlib import suppress
from itertools import cycle
from pathlib import Path

import psutil

from benchmarks.questions import typical
from tests.running import Installation

PAUSE_SECONDS = 15


def megabytes() -> float:
    """The proportional set size of everything that this benchmark has started."""
    total = 0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            total += process.memory_full_info().pss
    return total / 1e6


def main(home: str, site: str) -> None:
    installation = Installation(Path(home).resolve())
    with installation.serve() as server:
        server.wait_until_idle()
        started, peak, waits, statuses = time.perf_counter(), 0.0, [], Counter()
        ingest, searchable = installation.start("ingest", Path(site).resolve()), None
        for question in cycle(typical()):
            asked = time.perf_counter()
            statuses[server.call("/api/chat", {"message": question})["status"]] += 1
            waits.append(time.perf_counter() - asked)
            for _ in range(PAUSE_SECONDS):
                if not searchable and ingest.poll() is not None:
                    searchable = time.perf_counter() - started
                    print(f"keyword-searchable after {searchable:.0f} s (target 120)", flush=True)
                time.sleep(1)
            peak = max(peak, megabytes())
            if searchable and server.call("/api/health")["pending"] == 0:
                break
        print(f"embedded and extracted after {(time.perf_counter() - started) / 60:.1f} minutes (target 15)")
        print(f"peak memory {peak:.0f} MB (target 2000)")
        print(f"answers meanwhile: {dict(statuses)}, median {statistics.median(waits):.1f} s")
        print(f"slowest answer: {max(waits):.1f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
