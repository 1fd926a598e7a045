"""A period's figures. The page, the JSON and the CSV all show this one report."""

import heapq
from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from itertools import pairwise
from typing import Any

import numpy as np
from django.db import connection

from campus.models import Office
from chat.models import Answer, Conversation, Feedback, Status
from helpdesk.models import Handoff

from . import summaries
from .models import LiveScore
from .periods import Period
from .summaries import Summary

MOST_CITED = 15
STATUSES = [status for status in Status if status != Status.RUNNING]
Tallies = dict[str, tuple[float, int]]


def report(period: Period, offices: Sequence[Office] = ()) -> dict[str, Any]:
    """Of the whole campus, or of these offices alone."""
    edges = period.edges
    parts = (
        [summaries.summarise(start, stop, offices) for start, stop in pairwise(edges)]
        if period.is_hourly or offices
        else summaries.daily(period.days, period.zone)
    )
    whole = summaries.merged(parts)
    opinions = {
        "helpful_rate": _tally(Feedback._meta.db_table, "helpful::int", edges, offices),
        "faithfulness": _tally(LiveScore._meta.db_table, "faithfulness", edges, offices),
        "relevancy": _tally(LiveScore._meta.db_table, "relevancy", edges, offices),
    }
    overall = {
        name: (sum(total for total, _ in points), sum(count for _, count in points))
        for name, points in opinions.items()
    }
    return {
        "start": period.first,
        "end": period.last,
        "time_zone": period.zone.key,
        "totals": _figures(whole, overall),
        "series": [
            {"start": edge.astimezone(period.zone)}
            | _figures(part, {name: points[place] for name, points in opinions.items()})
            for place, (edge, part) in enumerate(zip(edges, parts, strict=False))
        ],
        "conversations": _conversations(period, offices),
        "offices": _by_name(whole.of("office")),
        "subjects": _ranked(whole.of("subject")),
        "statuses": _ranked(whole.of("status")),
        "answer_modes": _ranked(whole.of("mode")),
        "search_modes": _ranked(whole.of("search_mode")),
        "tools": _ranked(whole.of("tools")),
        "most_cited": _ranked(whole.of("cited_urls")),
    }


def _conversations(period: Period, offices: Sequence[Office]) -> dict[str, int]:
    """Those whose last message fell in the period."""
    ended = Conversation.objects.filter(updated_at__gte=period.start, updated_at__lt=period.stop)
    if offices:
        ended = ended.filter(pk__in=Answer.objects.filter(office__in=offices).values("conversation"))
    count = ended.count()
    handed_off = ended.filter(pk__in=Handoff.objects.values("conversation")).count()
    return {"all": count, "without_handoff": count - handed_off}


def _by_name(counts: dict[str, float]) -> dict[str, float]:
    named: Counter[str] = Counter()
    for pk, name in Office.objects.filter(pk__in=counts).values_list("pk", "name"):
        named[name] += int(counts[str(pk)])
    return dict(named.most_common())


def _figures(summary: Summary, opinions: Tallies) -> dict[str, float | None]:
    questions, sums = len(summary.times), summary.of("sums")
    median, slow = np.percentile(summary.times, [50, 95]).round(1).tolist() if questions else (None, None)
    return {
        "questions": questions,
        "median_ms": median,
        "p95_ms": slow,
        **{f"{s}_share": _ratio(summary.of("status").get(s, 0), questions) for s in STATUSES},
        "votes": opinions["helpful_rate"][1],
        **{name: _ratio(*tally) for name, tally in opinions.items()},
        "top_score": _ratio(sums.get("top_score", 0), sums.get("scored", 0)),
        "result_count": _ratio(sums.get("result_count", 0), sums.get("looked_up", 0)),
        "withheld": sums.get("withheld_count", 0),
        "input_tokens": sums.get("input_tokens", 0),
        "output_tokens": sums.get("output_tokens", 0),
        "cost": round(sums.get("cost", 0), 6),
    }


def _tally(
    table: str, column: str, edges: list[datetime], offices: Sequence[Office]
) -> list[tuple[float, int]]:
    """The column's sum and count between each pair of edges."""
    theirs = "AND answer_id IN (SELECT id FROM chat_answer WHERE office_id = ANY(%s))" if offices else ""
    with connection.cursor() as cursor:
        cursor.execute(
            f"""SELECT width_bucket(created_at, %s::timestamptz[]), sum({column}), count({column})
                FROM {table} WHERE created_at >= %s AND created_at < %s {theirs} GROUP BY 1""",
            [edges, edges[0], edges[-1], *([[office.pk for office in offices]] if offices else [])],
        )
        found = {place: (total or 0, count) for place, total, count in cursor.fetchall()}
    return [found.get(place, (0, 0)) for place in range(1, len(edges))]


def _ratio(part: float, whole: float) -> float | None:
    return round(part / whole, 4) if whole else None


def _ranked(counts: dict[str, float]) -> dict[str, float]:
    return dict(heapq.nsmallest(MOST_CITED, counts.items(), key=lambda item: (-item[1], item[0])))
