"""Times each campus tool, and the router on questions that it leaves to search.

It reads the records in BRONCOBOT_HOME, so import some first, and draws its arguments from them.
"""

import argparse
import os
import random
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import django
from django.conf import settings
from django.db import connection

from broncobot.postgres import EmbeddedPostgres

TARGET_MS = 20
NOT_ROUTED = [
    "How much is a parking permit?",
    "I lost my student ID. Where do I get a new one, and what does it cost?",
    "When is the housing application due?",
    "who do i email about my transcript",
    "Can I bring a guest to the gym?",
    "What GPA do I need to keep my scholarship?",
]


def cases(count: int) -> Iterator[tuple[str, dict[str, Any]]]:
    from campus.models import KINDS

    chance = random.Random(0)

    def sample(kind: str, **filters: Any) -> list[Any]:
        rows = list(KINDS[kind].objects.live().filter(**filters).order_by("pk"))
        return chance.choices(rows, k=count) if rows else []

    for course in sample("courses", requires__len__gt=0):
        yield "find_courses", {"topic": course.title}
        yield "look_up_course", {"course": course.code}
        yield "compare_courses", {"courses": [course.code, course.requires[0]]}
        yield "trace_prerequisites", {"course": course.code}
        yield "course_unlocks", {"course": course.requires[0]}
        yield "check_eligibility", {"course": course.code, "completed": course.requires[:2]}
    for section in sample("sections"):
        other = chance.choice(KINDS["sections"].objects.filter(term=section.term).values_list("code")[:500])
        yield "find_sections", {"course": section.code, "term": section.term}
        yield "check_time_clashes", {"classes": [section.code, other[0]], "term": section.term}
    for row in sample("calendar"):
        yield "academic_dates", {"event": row.name, "term": row.term}
        yield "days_between", {"end": f"{row.term} {row.name}"}
    yield from (("find_events", {"when": f"{row.start:%Y-%m-%d}"}) for row in sample("events"))
    yield from (("find_place", {"name": row.name}) for row in sample("places"))
    yield from (("find_person", {"name": row.name}) for row in sample("people"))
    yield from (("find_aid", {"query": row.name[:200]}) for row in sample("aid"))
    yield from (("program_requirements", {"program": str(row)}) for row in sample("programs"))


def timed(work: Callable[[], object]) -> tuple[float, float, bool]:
    wall, cpu = time.perf_counter(), time.thread_time()
    result = work()
    return (time.perf_counter() - wall) * 1000, (time.thread_time() - cpu) * 1000, result is not None


def measure(count: int) -> bool:
    from chat.routing import route
    from chat.tools.registry import TOOLS

    work: dict[str, list[Callable[[], object]]] = {}
    for name, arguments in cases(count):
        work.setdefault(name, []).append(partial(TOOLS[name].attempt, **arguments))  # type: ignore[attr-defined]
    if not work:
        sys.exit("There are no campus records to measure.")
    work["router, declining"] = [partial(route, question, []) for question in NOT_ROUTED * 5]
    print(f"{'':22}{'median ms':>10}{'p95 ms':>10}{'CPU ms':>10}{'found':>10}")
    medians = []
    for name, calls in work.items():
        calls[0]()  # builds its index
        wall, cpu, found = zip(*map(timed, calls), strict=True)
        medians.append(statistics.median(wall))
        figures = (medians[-1], sorted(wall)[int(len(wall) * 0.95)], statistics.median(cpu))
        print(
            f"{name:22}{''.join(f'{figure:10.1f}' for figure in figures)}{f'{sum(found)}/{len(found)}':>10}"
        )
    print(f"slowest median {max(medians):.1f} ms; target {TARGET_MS} ms")
    return max(medians) <= TARGET_MS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--calls", type=int, default=100, help="for each tool")
    count = parser.parse_args().calls
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "broncobot.settings")
    with EmbeddedPostgres(settings.BRONCOBOT_HOME).running():
        django.setup()
        met = measure(count)
        connection.close_pool()  # type: ignore[attr-defined]
    sys.exit(0 if met else 1)


if __name__ == "__main__":
    main()
