"""Leads an administrator through setting up a campus."""

from functools import partial
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path

from broncobot.models import SetupStep
from corpus.admin.screens import ReadOnlyAdmin, screen

from .steps import STEPS, Step


def progress() -> list[tuple[Step, bool]]:
    done = set(SetupStep.objects.values_list("name", flat=True))
    return [(step, step.name in done) for step in STEPS]


def next_step() -> Step | None:
    return next((step for step, is_done in progress() if not is_done), None)


def page(request: HttpRequest, step: Step) -> HttpResponse:
    if not request.user.is_superuser:
        raise PermissionDenied
    action, context = request.POST.get("do"), step.context(request)
    is_saved = "form" in context and context["form"].is_valid()
    if action == "skip_all":
        _finish(*STEPS)
        return redirect("admin:index")
    if action == "continue" or (is_saved and step.ends_on_saving):
        _finish(step)
        later = STEPS[STEPS.index(step) + 1 :]
        return redirect(later[0].url if later else "admin:index")
    if is_saved:
        return redirect(step.url)
    return screen(request, f"setup/{step.name}", "Set up", context | {"step": step, "steps": progress()})


def _finish(*steps: Step) -> None:
    SetupStep.objects.bulk_create([SetupStep(step.name) for step in steps], ignore_conflicts=True)


@admin.register(SetupStep)
class SetupAdmin(ReadOnlyAdmin):
    def get_urls(self) -> list[URLPattern]:
        wrap = self.admin_site.admin_view
        return [
            path("", wrap(self.changelist_view), name="broncobot_setupstep_changelist"),
            *(path(f"{s.name}/", wrap(partial(page, step=s)), name=f"setup_{s.name}") for s in STEPS),
        ]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect((next_step() or STEPS[0]).url)
