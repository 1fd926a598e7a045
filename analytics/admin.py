import json
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import BadRequest, PermissionDenied
from django.db.models import Avg, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from unfold.admin import ModelAdmin

from chat.rendering import links_in, render

from .charts import decimal, shown
from .evaluation import comparing
from .evaluation.figures import FIGURES
from .models import KeptQuestion, Rating, Result, Run

SCORES = ("1", "2", "3", "4", "5")


class ReportAdmin(ModelAdmin):
    """Rows that `broncobot evaluate` wrote, each shown on a screen of its own."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def row(self, request: HttpRequest, object_id: str) -> Any:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if found := self.get_object(request, object_id):
            return found
        raise Http404

    def screen(self, request: HttpRequest, title: str, context: dict[str, Any]) -> HttpResponse:
        context = {**self.admin_site.each_context(request), "title": title, **context}
        return TemplateResponse(request, f"admin/analytics/{self.opts.model_name}.html", context)


@admin.register(Run)
class RunAdmin(ReportAdmin):
    list_display = ["__str__", "finished_at", "correct", "wrong", "mrr", "rating"]
    list_filter = ["name"]
    actions = ["compare"]

    def correct(self, run: Run) -> str:
        return shown(run.figures.get("right"), decimal)

    def wrong(self, run: Run) -> str:
        return shown(run.figures.get("wrong"), decimal)

    @admin.display(description="MRR")
    def mrr(self, run: Run) -> str:
        return shown(run.figures.get("mrr"), decimal)

    def rating(self, run: Run) -> str:
        return comparing.rating_of(run)

    @admin.action(description="Compare two runs", permissions=["view"])
    def compare(self, request: HttpRequest, queryset: QuerySet[Run]) -> HttpResponse | None:
        if len(queryset) != 2:
            self.message_user(request, "Choose exactly two runs.", messages.WARNING)
            return None
        before, after = sorted(run.pk for run in queryset)
        return redirect(reverse("admin:analytics_run_change", args=[after], query={"with": before}))

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        run = self.row(request, object_id)
        runs = [self.row(request, request.GET["with"]), run] if request.GET.get("with") else [run]
        context = {
            "run": run,
            "runs": runs,
            "others": Run.objects.exclude(pk=run.pk)[:50],
            "figures": comparing.figure_rows(runs),
            "ratings": list(map(comparing.rating_of, runs)),
            "settings": comparing.setting_rows(runs),
            "changed": comparing.changed_questions(runs[0], run) if runs[1:] else [],
        }
        return self.screen(request, str(run), context | comparing.overview(run))


@admin.register(Result)
class ResultAdmin(ReportAdmin):
    list_display = ["question", "key", "kind", "outcome", "status", "known_gap", "rating"]
    list_filter = ["run", "outcome", "kind", "known_gap"]
    search_fields = ["key", "question", "answer"]
    actions = None

    def has_module_permission(self, request: HttpRequest) -> bool:
        return False  # reached from its run

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Only along with its run, whose figures count it."""
        match = request.resolver_match
        return bool(match and str(match.url_name).startswith("analytics_run_"))

    def get_queryset(self, request: HttpRequest) -> QuerySet[Result]:
        return super().get_queryset(request).annotate(mean=Avg("ratings__score")).order_by("-run_id", "pk")

    @admin.display(ordering="mean")
    def rating(self, result: Any) -> str:
        return shown(result.mean, decimal)

    def change_view(self, request: Any, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        result = self.row(request, object_id)
        if request.method == "POST":
            return self._rate(request, result)
        context = {
            "result": result,
            "answer": render(result.answer, result.sources, links_in(result.answer)),
            "marks": [
                (f, f.format(result.marks[name])) for name, f in FIGURES.items() if name in result.marks
            ],
            "scores": SCORES,
            "own": str(result.ratings.filter(rater=request.user).values_list("score", flat=True).first()),
            "next": result.run.results.filter(pk__gt=result.pk).first(),
        }
        return self.screen(request, f"Question {result.key}", context)

    def _rate(self, request: Any, result: Result) -> HttpResponse:
        if not request.user.has_perm("analytics.add_rating"):
            raise PermissionDenied
        if (score := request.POST.get("score")) not in SCORES:
            raise BadRequest("A rating is 1 to 5.")
        Rating.objects.update_or_create(result=result, rater=request.user, defaults={"score": score})
        self.message_user(request, f"Rated {score} of 5.")
        return redirect(request.path)


@admin.register(KeptQuestion)
class KeptQuestionAdmin(ModelAdmin):
    list_display = ["question", "urls", "answers"]
    search_fields = ["question"]
    actions = ["download"]

    @admin.action(description="Download as a question set", permissions=["view"])
    def download(self, request: HttpRequest, queryset: QuerySet[KeptQuestion]) -> HttpResponse:
        text = "".join(json.dumps(kept.as_json()) + "\n" for kept in queryset.order_by("pk"))
        headers = {"Content-Disposition": 'attachment; filename="kept.jsonl"'}
        return HttpResponse(text, "application/jsonl", headers=headers)
