from collections.abc import Iterator
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils import dateformat
from django.views.decorators.http import require_safe

from analytics.charts import Chart, bars, count, decimal, dollars, duration, percent, shown
from analytics.models import Gap
from analytics.periods import PeriodForm
from analytics.report import STATUSES, report
from analytics.spreadsheets import BYTE_ORDER_MARK, csv_headers, csv_line
from corpus.admin.screens import within_reach
from helpdesk.staff import limited_to

from .access import for_staff, refusal

PERIODS = {1: "Today", 7: "7 days", 30: "30 days", 90: "90 days", 365: "Year"}
HEADLINES = [
    ("Questions", "questions", count),
    ("Answered", "answered_share", percent),
    ("Voted helpful", "helpful_rate", percent),
    ("Votes", "votes", count),
    ("Median time", "median_ms", duration),
    ("95th percentile", "p95_ms", duration),
    ("Mean top score", "top_score", decimal),
    ("Mean results", "result_count", "{:.1f}".format),
    ("Withheld sentences", "withheld", count),
    ("Input tokens", "input_tokens", count),
    ("Output tokens", "output_tokens", count),
    ("Cost", "cost", dollars),
]
BREAKDOWNS = {
    "offices": "Offices",
    "subjects": "Subjects",
    "statuses": "Statuses",
    "tools": "Tool use",
    "search_modes": "Search modes",
    "answer_modes": "Answer modes",
    "most_cited": "Most-cited pages",
}


@for_staff
@require_safe
def dashboard(request: HttpRequest, format: str = "html") -> HttpResponse:
    form = PeriodForm(request.GET)
    if not form.is_valid():
        page = {"form": form, "periods": PERIODS}
        return (
            render(request, "analytics/dashboard.html", page, status=400)
            if format == "html"
            else refusal(form)
        )
    figures = report(form.period, limited_to(request.user))
    if format == "json":
        return JsonResponse(figures)
    if format == "csv":
        text = BYTE_ORDER_MARK + "".join(map(csv_line, _rows(figures)))
        return HttpResponse(text, headers=csv_headers("analytics.csv"))
    totals = figures["totals"]
    context = {
        "form": form,
        "periods": PERIODS,
        "chosen": None if request.GET.get("start") or request.GET.get("end") else len(form.period.days),
        "headlines": [(label, shown(totals[name], style)) for label, name, style in HEADLINES],
        "charts": _charts(figures["series"], "g a" if form.period.is_hourly else "M j"),
        "breakdowns": [
            (key, title, bars(figures[key], totals["questions"])) for key, title in BREAKDOWNS.items()
        ],
        "open_gaps": within_reach(request, Gap.objects.filter(state=Gap.State.OPEN)).count(),
        "conversations": figures["conversations"],
    }
    return render(request, "analytics/dashboard.html", context)


def _charts(points: list[dict[str, Any]], date_format: str) -> list[Chart]:
    labels = [dateformat.format(point["start"], date_format) for point in points]

    def chart(title: str, figures: dict[str, str], **style: Any) -> Chart:
        series = {label: [point[name] for point in points] for name, label in figures.items()}
        return Chart(title, labels, series, **style)

    statuses = {f"{status}_share": status.label for status in STATUSES}
    judged = {"faithfulness": "Faithfulness", "relevancy": "Relevancy"}
    return [
        chart("Questions", {"questions": "Questions"}, stacked=True),
        chart("Share of each status", statuses, format=percent, stacked=True, ceiling=1),
        chart("Response time", {"median_ms": "Median", "p95_ms": "95th percentile"}, format=duration),
        chart("Helpful rate", {"helpful_rate": "Voted helpful"}, format=percent, ceiling=1),
        chart("Top search score", {"top_score": "Mean"}, format=decimal, ceiling=1),
        chart("Results per answer", {"result_count": "Mean"}, format="{:.1f}".format),
        chart("Judged sample of answers", judged, format=decimal, ceiling=1),
        chart("Withheld sentences", {"withheld": "Sentences"}, stacked=True),
        chart("Tokens", {"input_tokens": "Input", "output_tokens": "Output"}, stacked=True),
        chart("Cost", {"cost": "US dollars"}, format=dollars, stacked=True),
    ]


def _rows(figures: dict[str, Any]) -> Iterator[list[object]]:
    """One table: a row for each point in time, the totals, then each breakdown's counts as `questions`."""
    names = list(figures["totals"])
    yield ["group", "name", *names]
    for point in figures["series"]:
        yield ["series", point["start"].isoformat(), *(point[name] for name in names)]
    yield ["totals", f"{figures['start']} to {figures['end']}", *figures["totals"].values()]
    for group in (*BREAKDOWNS, "conversations"):
        for name, questions in figures[group].items():
            yield [group, name, questions, *[None] * (len(names) - 1)]
