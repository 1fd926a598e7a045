"""Times the readers on files you name, and the admin's lists on the pages in BRONCOBOT_HOME."""

import argparse
import statistics
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.running import running_database  # isort: split

from django.conf import settings
from django.contrib.auth.models import User
from django.db import connection, transaction
from django.test import Client

from corpus.files import read_paths
from corpus.models import Chunk, Document
from scraper.models import Address, Scraper, Verdict

URLS_A_PAGE = 5
LISTS = [
    "",
    *(f"corpus/document/{query}" for query in ("", "?p=250", "?o=1", "?o=-5", "?state__exact=hidden")),
    *(f"corpus/document/?q={words}" for words in ("the", "parking+permit", "zzzzzz")),
    *(f"corpus/chunk/{query}" for query in ("", "?p=1500", "?document__origin__exact=upload")),
    *(f"corpus/chunk/?q={words}" for words in ("the", "parking+permit", "zzzzzz")),
    *(f"scraper/{rest}" for rest in ("scraper/", "run/", "address/", "address/?q=parking")),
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


def add_a_crawl() -> None:
    """The URLs that a crawl of these pages would have met, most of them on other sites."""
    crawl = {"scraper": Scraper.objects.create(name="Benchmark", paused=True), "met_in": 0}
    for pk, key, url in Document.objects.values_list("pk", "key", "url"):
        rows = [Address(key=key, url=url, verdict=Verdict.ADDED, document_id=pk, **crawl)]
        rows += [
            Address(key=f"{n}.{key}", url=url, verdict=Verdict.OUT_OF_SCOPE, **crawl)
            for n in range(1, URLS_A_PAGE)
        ]
        Address.objects.bulk_create(rows)
    connection.cursor().execute("ANALYZE scraper_address")


@transaction.atomic
def time_lists(runs: int) -> None:
    add_a_crawl()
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
    with running_database():
        time_lists(options.runs)


if __name__ == "__main__":
    main()
