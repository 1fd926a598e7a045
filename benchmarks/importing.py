"""Times importing a made-up class schedule at two sizes, to show that the work grows with the rows alone."""

import sys
import time

from django.db import transaction

from benchmarks.running import running_database
from campus import importing
from campus.importing import updates

HEADER = "Term,Subject,Number,Section,Days,Time,Room,Instructor,Cap,Enrolled\n"


def schedule(rows: int, enrolled: int) -> bytes:
    lines = (
        f"Fall 2030,BEN,{n // 10},{n % 10 // 2},{'MF'[n % 2]},9-10 am,Hall {n % 90},Doe,30,{enrolled}\n"
        for n in range(rows)
    )
    return (HEADER + "".join(lines)).encode()


def seconds_to_import(content: bytes, name: str) -> float:
    started = time.process_time()
    plan = importing.prepare("sections", importing.read_table("sections", content, name))
    importing.apply(plan, updates.likeliest("sections", name, plan.records).source)
    return time.process_time() - started


def main(rows: int = 2000) -> None:
    for size in (50, rows, 10 * rows):  # the first warms up
        with transaction.atomic():
            first = seconds_to_import(schedule(size, 1), "benchmark.csv")
            again = seconds_to_import(schedule(size, 2), "benchmark (1).csv")
            transaction.set_rollback(True)
        print(f"{size:,} rows: {first:.2f} s of CPU, and {again:.2f} s for an update that changes every row")


if __name__ == "__main__":
    with running_database():
        main(*map(int, sys.argv[1:]))
