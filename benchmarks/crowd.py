"""How long an emergency waits among askers, among streams, and while a restore holds the tables.

python -m benchmarks.crowd HOME [--askers 200] [--streams 1000]
"""

import argparse
import asyncio
import statistics
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path

import psycopg

from broncobot.postgres import EmbeddedPostgres

from .load import Load, measure, slow_model

# One that its words give away, and two that need the model.
EMERGENCIES = [
    "my roommate is not breathing",
    "lab is full of smoke",
    "nobody will have to put up with me after tonight",
]
HEAD_START_SECONDS = 0.5
RESTORE_SECONDS = 10


@contextmanager
def tables_locked(load: Load) -> Iterator[None]:
    """As a restore locks them."""
    with psycopg.connect(EmbeddedPostgres(load.site.home).conninfo) as database:
        tables = database.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'").fetchall()
        database.execute(f"LOCK TABLE {', '.join(name for (name,) in tables)}")
        yield


def emergency_seconds(load: Load, message: str) -> float:
    started = time.perf_counter()
    assert load.server.call("/api/chat", {"message": message})["status"] == "urgent"
    return time.perf_counter() - started


async def crowd(name: str, size: int, load: Load, options: argparse.Namespace, locked: bool = False) -> None:
    async def seconds() -> float:
        started = time.perf_counter()
        await load.converse()
        return time.perf_counter() - started

    with tables_locked(load) if locked else nullcontext():
        everyone = asyncio.gather(*(seconds() for _ in range(size)))
        await asyncio.sleep(HEAD_START_SECONDS)
        # On a thread, so that the crowd's own loop is not what is timed.
        waits = [await asyncio.to_thread(emergency_seconds, load, message) for message in EMERGENCIES]
        await asyncio.sleep(RESTORE_SECONDS if locked else 0)
    median = statistics.median(await everyone)
    print(
        f"{size} {name}: median {median:.1f} s; emergencies {', '.join(f'{wait:.2f}' for wait in waits)} s "
        f"(target {max(1, median / 10):.2f})"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", type=Path)
    parser.add_argument("--askers", type=int, default=200)
    parser.add_argument("--streams", type=int, default=1000)
    options = parser.parse_args()
    asking = partial(crowd, "askers", options.askers)
    measure(
        options, {"LLM_PROVIDER": "none"}, asking, partial(crowd, "askers during a restore", 5, locked=True)
    )
    with slow_model() as environment:
        measure(options, environment, partial(crowd, "streams", options.streams))


if __name__ == "__main__":
    main()
