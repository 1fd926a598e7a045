"""One run, or two side by side, as the admin shows them."""

from collections import Counter, defaultdict
from typing import Any

from django.db.models import Avg, Count

from analytics.charts import Chart, bars, decimal, shown
from analytics.models import Outcome, Rating, Result, Run

from .figures import FIGURES, add_up

TREND_RUNS = 30
TREND = ("right", "mrr", "wrong", "faithfulness")
BY_KIND = ("found", "mrr", "right", "wrong", "refused")


def rating_of(run: Run) -> str:
    rated = Rating.objects.filter(result__run=run).aggregate(mean=Avg("score"), count=Count("pk"))
    return f"{rated['mean']:.2f} of 5, from {rated['count']}" if rated["count"] else "–"


def figure_rows(runs: list[Run]) -> list[dict[str, Any]]:
    rows = []
    for name, figure in FIGURES.items():
        values = [run.figures.get(name) for run in runs]
        if all(value is None for value in values):
            continue
        change = values[-1] - values[0] if None not in values else 0
        sign = "+" if change > 0 else ""
        verdict = "better" if (change < 0) == figure.lower_is_better else "worse"
        rows.append(
            {
                "figure": figure,
                "values": [shown(value, figure.format) for value in values],
                "lengths": [f"{max(value or 0, 0):.1%}" for value in values if figure.is_share],
                "change": f"{sign}{figure.format(change)} {verdict}" if round(change, 3) else "",
            }
        )
    return rows


def setting_rows(runs: list[Run]) -> list[tuple[str, list[Any]]]:
    names = sorted({name for run in runs for name in run.settings})
    return [(name, [run.settings.get(name, "") for run in runs]) for name in names]


def overview(run: Run) -> dict[str, Any]:
    results = list(run.results.only("run", "kind", "outcome", "marks", "known_gap"))
    kinds = defaultdict(list)
    for result in results:
        kinds[result.kind].append(result.marks)
    outcomes = Counter(result.outcome for result in results)
    return {
        "outcomes": bars({outcome: outcomes[outcome] for outcome in Outcome.values}, len(results)),
        "known_gaps": sum(result.known_gap for result in results),
        "kind_columns": [FIGURES[name].label for name in BY_KIND],
        "kinds": [
            (kind, len(marks), [shown(add_up(marks).get(name), decimal) for name in BY_KIND])
            for kind, marks in sorted(kinds.items())
        ],
        "chart": _trend(run),
    }


def _trend(run: Run) -> Chart | None:
    runs = list(Run.objects.filter(name=run.name, finished_at__lte=run.finished_at)[:TREND_RUNS])[::-1]
    series = {
        FIGURES[name].label: [each.figures.get(name) for each in runs]
        for name in TREND
        if name in run.figures
    }
    labels = [f"Run {each.pk}" for each in runs]
    return Chart(f"Runs of {run.name}", labels, series, decimal, ceiling=1) if len(runs) > 1 else None


def changed_questions(before: Run, after: Run) -> list[tuple[Result, Result]]:
    earlier = {(result.key, result.question): result for result in before.results.all()}
    pairs = [(earlier.get((result.key, result.question)), result) for result in after.results.all()]
    return [
        (old, new)
        for old, new in pairs
        if old and (old.outcome, old.marks.get("mrr")) != (new.outcome, new.marks.get("mrr"))
    ]
