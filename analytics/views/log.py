from collections.abc import AsyncIterator
from datetime import tzinfo
from typing import Any
from uuid import UUID

from django import forms
from django.db import connection
from django.db.models import BooleanField, F, Q, QuerySet
from django.db.models.expressions import RawSQL
from django.http import HttpRequest, HttpResponse, JsonResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from analytics.periods import MAX_DAYS, PeriodForm
from analytics.report import STATUSES
from analytics.spreadsheets import BYTE_ORDER_MARK, csv_headers, csv_line
from chat.models import Answer, FalseAlarm, Status
from chat.safety import false_alarms
from corpus.admin.screens import needs, within_reach

from .access import for_staff, refusal

PAGE = 50
COLUMNS = (
    *("public_id", "created_at", "question", "text", "status", "mode", "total_ms", "top_score"),
    *("result_count", "tools", "cited_urls", "withheld_count", "input_tokens", "output_tokens", "cost"),
)
# `words` is a generated column that only this query reads, so the model leaves it out.
MATCHING = "chat_answer.words @@ websearch_to_tsquery('english', %s)"
FEW_MATCHES = 5000


def _holding(words: str) -> Q | RawSQL:
    """Rare words are looked up in the index. Common ones are quicker to find by reading back from today.

    The planner cannot tell which is which, and for a page of results it would always read back.
    """
    with connection.cursor() as cursor:
        matches = f"WITH found AS MATERIALIZED (SELECT id FROM chat_answer WHERE {MATCHING})"
        cursor.execute(f"{matches} SELECT id FROM found LIMIT %s", [words, FEW_MATCHES])
        ids = [pk for (pk,) in cursor.fetchall()]
    return Q(pk__in=ids) if len(ids) < FEW_MATCHES else RawSQL(MATCHING, [words], BooleanField())


def _readable(request: HttpRequest) -> QuerySet[Answer]:
    return within_reach(request, Answer.objects.all())


class LogForm(PeriodForm):
    q = forms.CharField(label="Words", required=False, max_length=200)
    status = forms.ChoiceField(required=False, choices=[("", "Any"), *((s, s.label) for s in STATUSES)])
    vote = forms.ChoiceField(
        required=False, choices=[("", "Any"), ("up", "Helpful"), ("down", "Not helpful")]
    )
    gap = forms.IntegerField(required=False, widget=forms.HiddenInput)
    page = forms.IntegerField(required=False, min_value=1, max_value=100_000)

    default_days = MAX_DAYS

    def answers(self, request: HttpRequest) -> QuerySet[Answer, Any]:
        given = self.cleaned_data
        found = _readable(request).filter(created_at__gte=self.period.start, created_at__lt=self.period.stop)
        found = (
            found.filter(status=given["status"]) if given["status"] else found.exclude(status=Status.RUNNING)
        )
        if given["q"]:
            found = found.filter(_holding(given["q"]))
        if given["vote"]:
            found = found.filter(feedback__helpful=given["vote"] == "up")
        if given["gap"]:
            found = found.filter(miss__gap=given["gap"])
        votes = {"helpful": F("feedback__helpful"), "comment": F("feedback__comment")}
        return found.order_by("-created_at").values(*COLUMNS, **votes)


@for_staff
@require_safe
def log(request: HttpRequest, format: str = "html") -> HttpResponseBase:
    form = LogForm(request.GET, label_suffix="")
    if not form.is_valid():
        return (
            render(request, "analytics/log.html", {"form": form}, status=400)
            if format == "html"
            else refusal(form)
        )
    zone = timezone.get_current_timezone()  # the file is written after this view has returned
    if format == "csv":
        return StreamingHttpResponse(_csv(form.answers(request), zone), headers=csv_headers("questions.csv"))
    page = form.cleaned_data["page"] or 1
    rows = list(form.answers(request)[(page - 1) * PAGE : page * PAGE + 1])
    for row in rows:
        row["created_at"] = row["created_at"].astimezone(zone)
    listing = {
        "entries": rows[:PAGE],
        "previous": page - 1 or None,
        "next": page + 1 if rows[PAGE:] else None,
    }
    if format == "json":
        return JsonResponse(listing)
    return render(request, "analytics/log.html", {"form": form, **listing})


@for_staff
@require_safe
def entry(request: HttpRequest, public_id: UUID) -> HttpResponse:
    answer = get_object_or_404(_readable(request), public_id=public_id)
    return render(request, "analytics/entry.html", {"answer": answer})


@for_staff
@require_POST
@needs("chat.add_falsealarm")
def mark_false_alarm(request: HttpRequest, public_id: UUID) -> HttpResponse:
    answer = get_object_or_404(_readable(request), public_id=public_id, status=Status.URGENT)
    if "undo" in request.POST:
        FalseAlarm.objects.filter(answer=answer).delete()
    else:
        false_alarms.mark(answer)
    return redirect("analytics_entry", public_id)


async def _csv(rows: QuerySet[Answer, Any], zone: tzinfo) -> AsyncIterator[str]:
    names = [*COLUMNS, "helpful", "comment"]
    yield BYTE_ORDER_MARK + csv_line(names)
    async for row in rows.aiterator():
        row["created_at"] = row["created_at"].astimezone(zone)
        yield csv_line(" ".join(row[name]) if isinstance(row[name], list) else row[name] for name in names)
