from typing import Any

from django.contrib import admin, messages
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.utils.decorators import method_decorator
from django.utils.http import urlencode
from django.views.decorators.http import require_POST
from unfold.decorators import display

from corpus.admin.screens import ReadOnlyAdmin, needs, screen
from scraper import retiring, runs
from scraper.models import Role, Run, Verdict

LINES_SHOWN = 200
PAGE_ROLES = [role for role in Role.values if role != Role.SITEMAP]
COLOURS = {
    Run.Status.RUNNING: "info",
    Run.Status.FINISHED: "success",
    Run.Status.REVIEW: "warning",
    Run.Status.LOCKED_OUT: "warning",
    Run.Status.FAILED: "danger",
}


@admin.register(Run)
class RunAdmin(ReadOnlyAdmin):
    list_display = ["scraper", "state", "started_at", "started_by", "done", "summary"]
    list_filter = ["scraper", "status"]
    list_select_related = ["scraper"]

    @display(description="status", label=COLOURS)
    def state(self, run: Run) -> tuple[str, str]:
        return run.status, run.get_status_display()

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self.command))
        return [path("<int:pk>/command/", view, name="scraper_run_command"), *super().get_urls()]

    @method_decorator(needs("scraper.view_run"))
    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        if not (run := self.get_object(request, object_id)):
            raise Http404
        addresses = run.scraper.addresses
        pages = addresses.filter(met_in=run.pk, role__in=PAGE_ROLES)
        counts = dict(pages.values_list("verdict").annotate(Count("pk")))
        is_latest = not run.scraper.runs.filter(pk__gt=run.pk).exists()  # a URL keeps only its last outcome
        context = {
            "run": run,
            "colour": COLOURS.get(run.status),
            "outcomes": [(each, counts[each]) for each in Verdict if each in counts and is_latest],
            "filters": urlencode(
                {"scraper__id__exact": run.scraper_id, "met_in": run.pk, "role__in": ",".join(PAGE_ROLES)}
            ),
            "leaving": addresses.filter(leaving=True)[:LINES_SHOWN]
            if run.status == Run.Status.REVIEW
            else [],
            "log": run.log.reverse()[:LINES_SHOWN],
        }
        return screen(
            request, "scraper/run_progress" if "live" in request.GET else "scraper/run", str(run), context
        )

    @method_decorator(needs("scraper.change_scraper"))
    def command(self, request: HttpRequest, pk: int) -> HttpResponse:
        run, editor = get_object_or_404(Run, pk=pk), request.user.get_username()
        choice = request.POST.get("command")
        try:
            if choice == "cancel" and run.is_open:
                runs.cancel(run.scraper, editor)
                self.log_change(request, run.scraper, "Cancelled a run.")
            elif choice in ("remove", "keep") and run.status == Run.Status.REVIEW:
                run = retiring.decide(run, editor, remove=choice == "remove")
                self.log_change(request, run.scraper, f"Chose to {choice} what a run found gone.")
        except runs.CannotRunError as error:
            messages.error(request, str(error))
        return redirect("admin:scraper_run_change", run.pk)
