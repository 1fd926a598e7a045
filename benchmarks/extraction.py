"""Times extraction over the pages in BRONCOBOT_HOME, counts the records, and draws samples to label.

It throws the extracted records away and makes them again. Imports and editors' corrections stay.
"""

import argparse
import json
import os
import random
import time
from collections.abc import Callable

import django
from django.conf import settings
from django.db import connection

from broncobot.postgres import EmbeddedPostgres

TARGETS = {"people": 1500, "aid": 400, "courses": 760, "programs": 300, "calendar": 0}


def timed(label: str, work: Callable[[], object]) -> None:
    wall, cpu = time.perf_counter(), time.process_time()
    work()
    print(f"{label}: {time.perf_counter() - wall:.2f} s ({time.process_time() - cpu:.2f} s of Python CPU)")


def measure() -> None:
    from campus.extraction import catchup
    from campus.models import Extraction, Source
    from corpus.locks import exclusively

    with exclusively(catchup.LOCK):
        Source.objects.filter(kind=Source.Kind.PAGE).delete()
        Extraction.objects.all().delete()
        timed(f"{catchup.due().count()} pages", catchup.extract_pending)
        timed("again, with no page changed", catchup.extract_pending)


def report(sample: int, seed: int) -> None:
    from campus.models import KINDS, Source

    for kind, target in TARGETS.items():
        model = KINDS[kind]
        rows = (
            model.objects.live().filter(source__kind=Source.Kind.PAGE).order_by("group", "source__key", "key")
        )
        records = rows.merged()
        names = len({record.identity() for record in records})
        print(
            f"{kind}: {len(records)} records, {names} distinct names"
            + (f", target {target}" if target else "")
        )
        for record in random.Random(seed).sample(records, min(sample, len(records))):
            stated = [name for name in model.content_fields() if getattr(record, name)]
            fields = {name: [getattr(record, name), record.row_for(name).link] for name in stated}
            print(json.dumps({"kind": kind, **fields}, default=str, ensure_ascii=False))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--sample", type=int, default=0, help="print this many of each kind, each field with its page"
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", action="store_true", help="report on the records as they are")
    options = parser.parse_args()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "broncobot.settings")
    with EmbeddedPostgres(settings.BRONCOBOT_HOME).running():
        django.setup()
        from broncobot.bootstrap import prepare_database

        prepare_database()
        if not options.keep:
            measure()
        report(options.sample, options.seed)
        connection.close_pool()  # type: ignore[attr-defined]


if __name__ == "__main__":
    main()
