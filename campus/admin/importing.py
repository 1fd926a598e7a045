"""Importing in the admin: upload, preview with a choice of columns, then import."""

from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils import timezone
from django.utils.text import capfirst
from unfold.widgets import UnfoldAdminSelectWidget

from campus import importing
from campus.models import Record, Source, Upload
from campus.models.records import is_blank
from corpus.admin import changes as log
from corpus.markup import tidy
from corpus.page import UnreadableError
from corpus.readers import MAX_FILE_BYTES

KEPT_FOR = timedelta(days=1)
PREVIEW_ROWS = 8
PROBLEMS_SHOWN = 200


class UploadForm(forms.Form):
    file = forms.FileField(max_length=200)


class ColumnsForm(forms.Form):
    def __init__(self, kind: str, name: str, table: importing.Table, data: Any) -> None:
        super().__init__(data)
        self.names = importing.fields_of(kind)
        columns = [("", "Not in the file"), *((column, column) for column in table.columns)]
        for field in self.names:
            self._offer(field, capfirst(field.replace("_", " ").replace("url", "URL")), columns)
        if kind in ("sections", "calendar", "events"):
            orders = [(order, capfirst(order.replace("-", " "))) for order in importing.DATE_ORDERS]
            self._offer("date_order", "Dates such as 01/02/2030", [("", "Tell from the file"), *orders])
        earlier = Source.objects.filter(kind=Source.Kind.FILE, counts__has_key=kind)
        others = earlier.exclude(key=Source.file(kind, name).key).values_list("label", flat=True)
        if others:
            choices = [("", "Only an import of the same name"), *((label, label) for label in others)]
            self._offer("replaces", "Replace", choices)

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
    return _page(request, model, "upload", {"form": form, "fields": importing.fields_of(model.kind)})


def _preview(request: HttpRequest, model: type[Record], upload: Upload) -> HttpResponse:
    table = importing.read_table(model.kind, bytes(upload.content), upload.name)
    form = ColumnsForm(model.kind, upload.name, table, request.POST or None)
    chosen = form.cleaned_data if form.is_valid() else {}
    mapping = {field: chosen[field] for field in form.names if chosen}
    plan = importing.prepare(model.kind, table, mapping, chosen.get("date_order", ""))
    form.initial = plan.mapping
    source = Source.file(model.kind, chosen.get("replaces") or upload.name)
    if chosen and "import" in request.POST and not plan.refusal:
        outcome = f"{importing.apply(plan, source)}, {len(plan.problems)} left out"
        log.record(request, f"Imported {upload.name}: {outcome}", model)
        messages.success(request, f"Imported {upload.name}: {outcome}.")
        upload.delete()
        return redirect(f"admin:campus_{model._meta.model_name}_changelist")
    changes = None if plan.refusal else importing.apply(plan, source, dry_run=True)
    context = {"form": form, "plan": plan, "name": upload.name, "changes": changes}
    shown = {
        "problems": plan.problems[:PROBLEMS_SHOWN],
        "sample": _sample(model, plan.records[:PREVIEW_ROWS]),
    }
    return _page(request, model, "preview", context | shown)


def _sample(model: type[Record], records: list[Record]) -> dict[str, list]:
    names = [name for name in model.content_fields() if name not in ("url", "uid", "prerequisites_known")]
    filled = [name for name in names if any(getattr(record, name) for record in records)]
    return {
        "headers": [capfirst(name.replace("_", " ")) for name in filled],
        "rows": [[_cell(getattr(record, name)) for name in filled] for record in records],
    }


def _cell(value: Any) -> Any:
    if isinstance(value, bool) or is_blank(value):
        return "Yes" if value else ""
    text = ", ".join(value) if isinstance(value, list) else value
    return f"{text[:80]}…" if isinstance(text, str) and len(text) > 80 else text


def _page(request: HttpRequest, model: type[Record], template: str, context: dict[str, Any]) -> HttpResponse:
    common = {"title": f"Import {model._meta.verbose_name_plural}", "opts": model._meta}
    return TemplateResponse(
        request, f"admin/campus/{template}.html", admin.site.each_context(request) | common | context
    )
