"""Times the readers on files you name, and the admin's lists on the pages in BRONCOBOT_HOME."""

import argparse
import os
import statistics
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import django
from django.conf import settings
from django.db import connection, transaction

from broncobot.postgres import EmbeddedPostgres
from corpus.files import read_paths

LISTS = [
    "",
    *(f"corpus/document/{query}" for query in ("", "?p=100", "?o=1", "?o=-5", "?state__exact=hidden")),
    *(f"corpus/document/?q={words}" for words in ("the", "parking+permit", "zzzzzz")),
    *(f"corpus/chunk/{query}" for query in ("", "?p=500", "?document__origin__exact=upload")),
    *(f"corpus/chunk/?q={words}" for words in ("the", "parking+permit", "zzzzzz")),
    "admin/logentry/",
]


def median_seconds(work: Callable[[], object], runs: int) -> float:
    times = []
    for _ in range(runs):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def count_items(path: Path) -> int:
    return sum(1 for _ in read_paths([path]))


def time_readers(paths: list[Path], runs: int) -> None:
    for path in paths:
        seconds = median_seconds(partial(count_items, path), runs)
        print(f"{seconds * 1000:8.0f} ms  {path.stat().st_size // 1000:6} kB  {path.name}")


@transaction.atomic
def time_lists(runs: int) -> None:
    from django.contrib.auth.models import User
    from django.test import Client

    from corpus.models import Chunk, Document

    print(f"{Document.objects.count()} documents, {Chunk.objects.count()} chunks")
    client = Client(SERVER_NAME="localhost")
    client.force_login(User.objects.create_superuser("benchmark"), settings.AUTHENTICATION_BACKENDS[-1])
    for address in (f"/admin/{rest}" for rest in LISTS):
        status = client.get(address).status_code
        print(f"{median_seconds(partial(client.get, address), runs) * 1000:8.0f} ms  {status}  {address}")
    transaction.set_rollback(True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="with none, the admin's lists are timed")
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    if options.files:
        time_readers(options.files, options.runs)
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "broncobot.settings")
    with EmbeddedPostgres(settings.BRONCOBOT_HOME).running():
        django.setup()
        time_lists(options.runs)
        connection.close_pool()


if __name__ == "__main__":
    main()
