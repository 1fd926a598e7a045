"""Answers added up by day, so that a report reads a row a day and not every answer."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import numpy as np
from django.db import connection
from django.db.models.fields.json import KT

from campus.models import Office
from chat.models import Answer, Status

from .models import DaySummary

SUMMED = ("withheld_count", "input_tokens", "output_tokens", "cost")
# Thousands of pages are cited once or twice a day, and adding them all up would take most of a report's time.
PAGES_A_DAY = 200
SUBJECT = KT("understood__parts__0__standard__wording")
FINGERPRINTS = """
    SELECT (SELECT count(*) || ' ' || sum(total_ms) FROM chat_answer
            WHERE created_at >= day.start AND created_at < day.stop AND status <> %s)
    FROM unnest(%s::timestamptz[], %s::timestamptz[]) WITH ORDINALITY AS day(start, stop, place)
    ORDER BY place"""


@dataclass(frozen=True)
class Summary:
    counts: dict[str, dict[str, float]]
    """By group: `status`, `mode`, `search_mode`, `office`, `subject`, `tools`, `cited_urls` and `sums`."""
    times: np.ndarray

    def of(self, group: str) -> dict[str, float]:
        return self.counts.get(group, {})


def midnight(day: date, zone: ZoneInfo) -> datetime:
    return datetime.combine(day, time(), zone)


def summarise(start: datetime, stop: datetime, offices: Sequence[Office] = ()) -> Summary:
    """Of the whole campus, or of these offices alone."""
    answers = Answer.objects.filter(created_at__gte=start, created_at__lt=stop).exclude(status=Status.RUNNING)
    answers = answers.filter(office__in=offices) if offices else answers
    counts: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(int))
    times = []
    columns = ("status", "mode", "search_mode", "tools", "cited_urls", "top_score", "result_count")
    for row in answers.values("total_ms", "office", *columns, *SUMMED, subject=SUBJECT).iterator(10_000):
        times.append(row["total_ms"])
        for group in ("status", "mode", "search_mode", "office", "subject"):
            if row[group]:
                counts[group][str(row[group])] += 1
        for group in ("tools", "cited_urls"):
            for name in row[group]:
                counts[group][name] += 1
        sums = counts["sums"]
        for name in SUMMED:
            sums[name] += row[name]
        if row["tools"]:
            sums["looked_up"] += 1
            sums["result_count"] += row["result_count"]
        if row["top_score"] is not None:
            sums["scored"] += 1
            sums["top_score"] += row["top_score"]
    counts["cited_urls"] = dict(Counter(counts["cited_urls"]).most_common(PAGES_A_DAY))
    return Summary(counts, np.array(times, "<i4"))


def daily(days: list[date], zone: ZoneInfo) -> list[Summary]:
    """A stored summary serves only while its day's count and total time, read from an index, still match."""
    starts = [midnight(day, zone) for day in days]
    stops = [midnight(day + timedelta(1), zone) for day in days]
    with connection.cursor() as cursor:
        cursor.execute(FINGERPRINTS, [Status.RUNNING.value, starts, stops])
        fingerprints = [fingerprint for (fingerprint,) in cursor.fetchall()]
    stored = DaySummary.objects.in_bulk(days)
    summaries = []
    for day, start, stop, fingerprint in zip(days, starts, stops, fingerprints, strict=True):
        row = stored.get(day)
        if fingerprint is None:
            summary = merged([])
        elif row and row.fingerprint == fingerprint:
            summary = Summary(row.counts, np.frombuffer(row.times, "<i4"))
        else:
            summary = summarise(start, stop)
            fields = {"fingerprint": fingerprint, "counts": summary.counts, "times": summary.times.tobytes()}
            DaySummary.objects.update_or_create(day=day, defaults=fields)
        summaries.append(summary)
    return summaries


def merged(summaries: Iterable[Summary]) -> Summary:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    times = [np.array([], "<i4")]
    for summary in summaries:
        times.append(summary.times)
        for group, values in summary.counts.items():
            counts[group].update(values)
    return Summary({group: dict(values) for group, values in counts.items()}, np.concatenate(times))
