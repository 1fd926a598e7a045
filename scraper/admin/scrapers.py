from collections.abc import Callable
from datetime import datetime
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.urls import URLPattern, path, reverse
from django.utils import formats, timezone
from django.utils.html import format_html
from django.views.decorators.http import require_POST
from unfold.decorators import display

from campus.admin.sources import what_goes_with
from campus.models import Source
from corpus.admin.changes import author_of
from corpus.admin.screens import needs
from corpus.admin.stale import RefusesStaleForms
from corpus.models import Chunk, State
from scraper import feeds, retiring, runs
from scraper.models import Run, Scraper

from . import pages
from .forms import ScraperForm

SITE_ONLY = ("sitemap", "include", "exclude", "selector", "scripted")
JSON_ONLY = ("records_path", "mapping", "paging", "page_parameter", "next_path")
STATUS_COLOURS = {
    "active": "success",
    "needs credentials": "warning",
    "needs review": "warning",
    "failing": "danger",
}


@admin.register(Scraper)
class ScraperAdmin(RefusesStaleForms):
    form = ScraperForm
    list_display = ["name", "status", "last_run", "next_run", "holds", "controls"]
    actions = None
    list_before_template = "admin/scraper/scraper_tools.html"
    change_form_outer_before_template = "admin/scraper/scraper_header.html"
    fieldsets = [
        (None, {"fields": ["name", "kind", "start_urls", "fills", *SITE_ONLY, *JSON_ONLY]}),
        ("When and how fast", {"fields": ["schedule", "cron", "paused", "page_budget", "delay"]}),
        ("Credential", {"fields": ["credential_scheme", "credential_name", "secret"]}),
    ]
    conditional_fields = {
        **dict.fromkeys(SITE_ONLY, "kind == 'site'"),
        **dict.fromkeys(JSON_ONLY, "kind == 'json'"),
        **dict.fromkeys(("page_budget", "delay"), "kind != 'ical'"),
        "page_parameter": "kind == 'json' && paging != 'link'",
        "next_path": "kind == 'json' && ['link', 'cursor'].includes(paging)",
        "fills": "kind != 'site'",
        "cron": "schedule == 'cron'",
        "credential_name": "['basic', 'header', 'query'].includes(credential_scheme)",
        "secret": "credential_scheme",
    }

    class Media:
        css = {"all": ["scraper/admin.css"]}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Scraper]:
        return super().get_queryset(request).prefetch_related("runs")

    def get_urls(self) -> list[URLPattern]:
        wrap = self.admin_site.admin_view
        commands = {"run": self.run, "preview": self.preview, "pause": self.pause, "resume": self.resume}
        return [
            path("add-url/", wrap(pages.add_url), name="scraper_add_url"),
            path("why/", wrap(pages.why), name="scraper_why"),
            *(
                path(f"<int:pk>/{name}/", wrap(_as_view(command)), name=f"scraper_{name}")
                for name, command in commands.items()
            ),
            *super().get_urls(),
        ]

    def run(self, request: HttpRequest, scraper: Scraper) -> HttpResponse:
        run = runs.start(scraper, request.user.get_username())
        self.log_change(request, scraper, "Started a run.")
        return redirect("admin:scraper_run_change", run.pk)

    def preview(self, request: HttpRequest, scraper: Scraper) -> HttpResponse:
        is_filled_in = "start_urls" in request.POST
        form = self.get_form(request)(request.POST, instance=scraper) if is_filled_in else None
        return pages.preview(request, scraper, form)

    def response_change(self, request: HttpRequest, obj: Scraper) -> HttpResponse:
        if "_run" in request.POST:
            return _as_view(self.run)(request, obj.pk)
        return super().response_change(request, obj)

    def pause(self, request: HttpRequest, scraper: Scraper) -> HttpResponse:
        return self._switch(request, scraper, paused=True)

    def resume(self, request: HttpRequest, scraper: Scraper) -> HttpResponse:
        return self._switch(request, scraper, paused=False)

    def _switch(self, request: HttpRequest, scraper: Scraper, *, paused: bool) -> HttpResponse:
        scraper.paused = paused
        self._save(request, scraper)
        self.log_change(request, scraper, "Paused." if paused else "Turned on.")
        news = "is paused." if paused else "is on. It runs on its schedule, or when you choose Run now."
        messages.success(request, f"{scraper} {news}")
        return redirect("admin:scraper_scraper_changelist")

    def save_model(self, request: HttpRequest, obj: Scraper, form: ScraperForm, change: bool) -> None:
        changed = set(form.changed_data) if change else set()
        if changed & {"schedule", "cron"}:
            obj.next_run_at = None
        if changed & {"selector", "scripted"}:  # unchanged pages must be read again all the same
            obj.addresses.update(validators={})
        if "kind" in changed and obj.kind == Scraper.Kind.SITE:
            feeds.remove_records(obj)
        self._save(request, obj)
        if changed & {"include", "exclude"}:
            retired, restored = retiring.apply_patterns(obj, author_of(request))
            if retired or restored:
                said = f"Pages that stopped answering: {retired:,}. Pages that answer again: {restored:,}."
                messages.info(request, f"{said} Change the patterns back to undo it.")

    def _save(self, request: HttpRequest, scraper: Scraper) -> None:
        scraper.save()
        if scraper.paused:
            runs.cancel(scraper, request.user.get_username())
        elif scraper.lacks_credential:
            messages.warning(request, f"{scraper} cannot run until a credential is entered for its address.")

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> tuple:
        """Django would list every URL and log line."""
        fates = [
            f"{each}, with its runs. "
            + (
                "Its pages stay in the corpus."
                if each.kind == Scraper.Kind.SITE
                else what_goes_with(feeds.source_of(each))
            )
            for each in objs
        ]
        return fates, {"scrapers": len(fates)}, set(), []

    def delete_model(self, request: HttpRequest, obj: Scraper) -> None:
        feeds.remove_records(obj)
        runs.forget(obj.runs.all())
        obj.delete()

    @display(label=STATUS_COLOURS)
    def status(self, scraper: Scraper) -> str:
        ended = (run.status for run in scraper.runs.all() if not run.is_open)
        last = next((status for status in ended if status != Run.Status.CANCELLED), None)
        if scraper.lacks_credential or (last == Run.Status.LOCKED_OUT and not scraper.paused):
            return "needs credentials"
        if scraper.paused:
            return "paused"
        return (
            "failing"
            if last == Run.Status.FAILED
            else "needs review"
            if last == Run.Status.REVIEW
            else "active"
        )

    def last_run(self, scraper: Scraper) -> str:
        if not (run := next(iter(scraper.runs.all()), None)):
            return "Never"
        url = reverse("admin:scraper_run_change", args=[run.pk])
        when = _short(run.started_at)
        return format_html(
            '<div><a class="scraper-link" href="{}">{}</a><br>{}</div>', url, run.get_status_display(), when
        )

    def next_run(self, scraper: Scraper) -> str:
        when = _short(scraper.next_run_at) if scraper.next_run_at else ""
        return format_html(
            "{}<br>{}", scraper.cron if scraper.schedule == "cron" else scraper.get_schedule_display(), when
        )

    def holds(self, scraper: Scraper) -> str:
        if scraper.kind != Scraper.Kind.SITE:
            counts = Source.objects.filter(key=feeds.source_of(scraper).key).values_list("counts", flat=True)
            return f"{sum((counts.first() or {}).values()):,} records"
        held = scraper.addresses.filter(document__state=State.LIVE)
        chunks = Chunk.objects.filter(document__in=held.values("document")).count()
        url = f"{reverse('admin:scraper_address_changelist')}?scraper__id__exact={scraper.pk}"
        return format_html(
            '<div><a class="scraper-link" href="{}">{} pages</a><br>{} chunks</div>',
            url,
            f"{held.count():,}",
            f"{chunks:,}",
        )

    @display(description="")
    def controls(self, scraper: Scraper) -> str:
        return render_to_string("admin/scraper/controls.html", {"scraper": scraper})


def _short(moment: datetime) -> str:
    return formats.date_format(timezone.localtime(moment), "j M Y, H:i")


def _as_view(command: Callable[[HttpRequest, Scraper], HttpResponse]) -> Callable[..., HttpResponse]:
    @require_POST
    @needs("scraper.change_scraper")
    def view(request: HttpRequest, pk: int) -> HttpResponse:
        try:
            return command(request, get_object_or_404(Scraper, pk=pk))
        except runs.CannotRunError as error:
            messages.error(request, str(error))
            return redirect("admin:scraper_scraper_changelist")

    return view
