"""Importing in the admin: upload, preview with a choice of columns, then import."""

from datetime import timedelta
from functools import partial
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.text import capfirst
from unfold.widgets import UnfoldAdminSelectWidget

from campus import importing
from campus.importing import formats, updates
from campus.models import Record, Upload
from campus.store import Changes
from corpus.admin import changes as log
from corpus.markup import tidy
from corpus.page import UnreadableError
from corpus.readers import MAX_FILE_BYTES

from .imports import cell, shown

NOTHING = "nothing"
KEPT_FOR = timedelta(days=1)
PREVIEW_ROWS = 8
PROBLEMS_SHOWN = 200


class UploadForm(forms.Form):
    file = forms.FileField(max_length=200)


class ColumnsForm(forms.Form):
    def __init__(self, kind: str, table: importing.Table, data: Any) -> None:
        super().__init__(data)
        self.names = importing.fields_of(kind)
        columns = [("", "Not in the file"), *((column, column) for column in table.columns)]
        for field in self.names:
            self._offer(field, capfirst(field.replace("_", " ").replace("url", "URL")), columns)
        if kind in ("sections", "calendar", "events"):
            orders = [(order, capfirst(order.replace("-", " "))) for order in importing.DATE_ORDERS]
            self._offer("date_order", "Dates such as 01/02/2030", [("", "Tell from the file"), *orders])
        self.earlier = {file.key: file for file in updates.earlier_files(kind)}
        if self.earlier:
            choices = [("", "Tell from the file"), (NOTHING, "Nothing: keep every earlier import")]
            self._offer("replaces", "Replace", choices + [(key, str(f)) for key, f in self.earlier.items()])

    def _offer(self, name: str, label: str, choices: list[tuple[str, str]]) -> None:
        self.fields[name] = forms.ChoiceField(
            label=label, choices=choices, required=False, widget=UnfoldAdminSelectWidget
        )


def import_view(request: HttpRequest, model: type[Record]) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if "upload" in request.GET:
        try:
            return _preview(request, model, Upload.objects.get(pk=request.GET["upload"]))
        except (Upload.DoesNotExist, ValidationError, UnreadableError):
            messages.warning(request, "That file has been imported already, or is no longer kept.")
            return redirect(request.path)
    if form.is_valid():
        file = form.cleaned_data["file"]
        upload = Upload(name=tidy(file.name), content=file.read(MAX_FILE_BYTES + 1))
        try:
            importing.read_table(model.kind, bytes(upload.content), upload.name)
        except UnreadableError as error:
            form.add_error("file", str(error))
        else:
            Upload.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()
            upload.save()
            return redirect(f"{request.path}?upload={upload.pk}")
    context = {"form": form, "fields": importing.fields_of(model.kind), "formats": formats.NAMES}
    return _page(request, model, "upload", context)


def _preview(request: HttpRequest, model: type[Record], upload: Upload) -> HttpResponse:
    table = importing.read_table(model.kind, bytes(upload.content), upload.name)
    form = ColumnsForm(model.kind, table, request.POST or None)
    chosen = form.cleaned_data if form.is_valid() else {}
    mapping = {field: chosen[field] for field in form.names if chosen}
    plan = importing.prepare(model.kind, table, mapping, chosen.get("date_order", ""))
    form.initial = plan.mapping
    if replaces := chosen.get("replaces"):
        target = updates.in_place_of(form.earlier.get(replaces), model.kind, upload.name)
    else:
        target = updates.likeliest(model.kind, upload.name, plan.records)
    apply = partial(importing.apply, plan, target.source, rest=target.rest, by=request.user.get_username())
    changes = None if plan.refusal else apply(dry_run=True)
    if chosen and "import" in request.POST and changes is not None:
        # The yes is to a number, so it does not cover a choice that was changed after the preview.
        if not changes.removes_much or request.POST.get("remove") == str(changes.removed):
            upload.delete()
            return _imported(request, model, upload.name, apply(), len(plan.problems))
        messages.warning(request, "Nothing was imported. Confirm the removals first.")
    context = {
        "form": form,
        "plan": plan,
        "name": upload.name,
        "target": target,
        "changes": changes,
        "differences": shown([each for each in changes.differences if each["before"]]) if changes else [],
        "problems": plan.problems[:PROBLEMS_SHOWN],
        "sample": _sample(model, plan.records[:PREVIEW_ROWS]),
    }
    return _page(request, model, "preview", context)


def _imported(
    request: HttpRequest, model: type[Record], name: str, changes: Changes, bad: int
) -> HttpResponse:
    message = f"Imported {name}: {changes}, {bad} left out"
    log.record(request, message, model)
    if changes.saved:
        url = reverse("admin:campus_import_change", args=[changes.saved.pk])
        messages.success(
            request, format_html('{}. <a class="underline" href="{}">See or undo it</a>', message, url)
        )
    else:
        messages.success(request, f"{message}.")
    return redirect(f"admin:campus_{model._meta.model_name}_changelist")


def _sample(model: type[Record], records: list[Record]) -> dict[str, list]:
    names = [name for name in model.content_fields() if name not in ("url", "uid", "prerequisites_known")]
    filled = [name for name in names if any(getattr(record, name) for record in records)]
    return {
        "headers": [capfirst(name.replace("_", " ")) for name in filled],
        "rows": [[cell(getattr(record, name)) for name in filled] for record in records],
    }


def _page(request: HttpRequest, model: type[Record], template: str, context: dict[str, Any]) -> HttpResponse:
    common = {"title": f"Import {model._meta.verbose_name_plural}", "opts": model._meta}
    return TemplateResponse(
        request, f"admin/campus/{template}.html", admin.site.each_context(request) | common | context
    )
