from typing import Any

from django.contrib import admin, messages
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.utils.decorators import method_decorator
from django.utils.http import urlencode
from django.views.decorators.http import require_POST
from unfold.decorators import display

from campus.admin.imports import shown
from corpus import differences
from corpus.admin.screens import ReadOnlyAdmin, needs, screen
from corpus.admin.versions import replaced_by
from corpus.ingest import prepared_for
from corpus.models import Change, Origin
from scraper import reviewing, runs
from scraper.models import Proposal, Role, Run, Verdict

LINES_SHOWN = 200
ROWS_A_PAGE = 25
DECISIONS = {"accept": "Accepted what a run had held back.", "keep": "Declined what a run had held back."}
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
        pages = run.scraper.addresses.filter(met_in=run.pk, role__in=PAGE_ROLES)
        counts = dict(pages.values_list("verdict").annotate(Count("pk")))
        is_latest = not run.scraper.runs.filter(pk__gt=run.pk).exists()  # a URL keeps only its last outcome
        context = {
            "run": run,
            "colour": COLOURS.get(run.status),
            "outcomes": [(each, counts[each]) for each in Verdict if each in counts and is_latest],
            "filters": urlencode(
                {"scraper__id__exact": run.scraper_id, "met_in": run.pk, "role__in": ",".join(PAGE_ROLES)}
            ),
            "log": run.log.reverse()[:LINES_SHOWN],
        }
        if "live" in request.GET:
            return screen(request, "scraper/run_progress", str(run), context)
        return screen(request, "scraper/run", str(run), context | _waiting(run) | _changes(request, run))

    @method_decorator(needs("scraper.change_scraper"))
    def command(self, request: HttpRequest, pk: int) -> HttpResponse:
        run, editor = get_object_or_404(Run, pk=pk), request.user.get_username()
        choice, _, address = request.POST.get("command", "").partition(":")
        try:
            if choice == "cancel" and run.is_open:
                runs.cancel(run.scraper, editor)
                self.log_change(request, run.scraper, "Cancelled a run.")
            elif choice == "undo":
                messages.success(request, reviewing.undo(run, editor))
                self.log_change(request, run.scraper, "Undid a run.")
            elif choice in DECISIONS and run.status == Run.Status.REVIEW:
                chosen = int(address[:18]) if address.isdecimal() else None
                run = reviewing.decide(run, editor, accept=choice == "accept", address=chosen)
                self.log_change(request, run.scraper, DECISIONS[choice])
            else:
                messages.warning(
                    request, "Nothing was done: the run has moved on since you opened this page."
                )
        except runs.CannotRunError as error:
            messages.error(request, str(error))
        return redirect("admin:scraper_run_change", run.pk)


def _waiting(run: Run) -> dict[str, Any]:
    if run.status != Run.Status.REVIEW:
        return {}

    def difference(proposal: Proposal) -> str:
        stored = proposal.address.document
        return differences.as_html(
            stored.text if stored else "", prepared_for(proposal.page, Origin.SCRAPER).cleaned.text
        )

    proposals = run.proposals.select_related("address__document").order_by("address__depth", "pk")
    return {
        "held": [(each, difference(each)) for each in proposals[:ROWS_A_PAGE]],
        "held_count": proposals.count(),
        "leaving": run.leaving[:LINES_SHOWN],
        "leaving_count": run.leaving.count(),
    }


def _changes(request: HttpRequest, run: Run) -> dict[str, Any]:
    if run.imported:
        return {"differences": shown(run.imported.differences)}
    counts = dict(run.changes.values_list("kind").annotate(Count("pk")))
    kinds = [(kind, counts[kind]) for kind in Change.Kind if kind in counts]
    chosen = request.GET.get("kind") or (
        Change.Kind.CHANGED if "changed" in counts else next(iter(counts), "")
    )
    place = Paginator(run.changes.filter(kind=chosen).order_by("pk"), ROWS_A_PAGE).get_page(
        request.GET.get("p")
    )
    return {
        "kinds": kinds,
        "chosen": chosen,
        "place": place,
        "changes": [(change, replaced_by(change)[1]) for change in place],
    }
