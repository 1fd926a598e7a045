"""The "Add content" page: upload files, or paste text."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.contrib.admin.models import ADDITION, CHANGE, DELETION
from django.core.exceptions import PermissionDenied
from django.core.validators import URLValidator
from django.http import HttpRequest, HttpResponse
from unfold.widgets import UnfoldAdminTextareaWidget, UnfoldAdminTextInputWidget, UnfoldAdminURLInputWidget

from corpus import lifecycle, readers
from corpus.files import Item, is_archive, read_file
from corpus.ingest import ingest
from corpus.models import Document, Origin, State
from corpus.outcomes import Outcome, Result
from corpus.page import Page

from .changes import record
from .screens import needs, screen

MAX_PASTED_CHARS = 200_000
ROWS_SHOWN = 300
OUTCOME_COLOURS = {Outcome.ADDED: "success", Outcome.CHANGED: "success", Outcome.FAILED: "danger"}


class ManyFilesInput(forms.FileInput):
    allow_multiple_selected = True


class ManyFilesField(forms.Field):
    widget = ManyFilesInput(attrs={"accept": ",".join([*readers.SUFFIXES, ".zip"])})
    default_error_messages = {"required": "Choose at least one file."}


class ContentForm(forms.Form):
    url = forms.URLField(
        label="Source URL (optional)",
        required=False,
        max_length=1000,
        assume_scheme="https",
        validators=[URLValidator(["http", "https"])],
        widget=UnfoldAdminURLInputWidget,
        help_text="Where answers should link. It takes the place of any page stored for that address. "
        "Left empty, the content gets a page of its own here.",
    )

    def items(self) -> Iterator[Item]:
        raise NotImplementedError


class UploadForm(ContentForm):
    files = ManyFilesField()  # type: ignore[assignment]
    title = forms.CharField(
        label="Title (optional)", required=False, max_length=200, widget=UnfoldAdminTextInputWidget
    )

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        files = data.get("files", [])
        if (data.get("url") or data.get("title")) and (
            len(files) > 1 or any(is_archive(f.name) for f in files)
        ):
            raise forms.ValidationError(
                "A title or URL belongs to one file. Leave them empty for several files or a zip."
            )
        return data

    def items(self) -> Iterator[Item]:
        given = {name: self.cleaned_data[name] for name in ("url", "title") if self.cleaned_data[name]}
        for file in self.cleaned_data["files"]:
            if file.size > readers.MAX_FILE_BYTES:
                yield Result(file.name, Outcome.FAILED, readers.TOO_LARGE)
                continue
            yield from (replace(i, **given) if isinstance(i, Page) else i for i in read_file(file, file.name))


class PasteForm(ContentForm):
    title = forms.CharField(max_length=200, widget=UnfoldAdminTextInputWidget)
    text = forms.CharField(
        max_length=MAX_PASTED_CHARS,
        widget=UnfoldAdminTextareaWidget(attrs={"rows": 12}),
        help_text="Plain text or Markdown. Start a line with ## to make a heading.",
    )
    field_order = ["title", "text", "url"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        del self.fields["text"].widget.attrs["maxlength"]  # a browser would silently cut a long paste short

    def items(self) -> Iterator[Item]:
        data = self.cleaned_data
        yield Page(data["text"], data["url"], data["title"], name=data["title"])


@dataclass(frozen=True)
class Row:
    result: Result
    document: Document | None

    @property
    def colour(self) -> str:
        colour = OUTCOME_COLOURS.get(self.result.outcome, "")
        return "warning" if colour == "success" and self.result.reason else colour

    @property
    def urgency(self) -> tuple[bool, bool, bool]:
        """Sorts what needs the editor's attention first."""
        return self.result.outcome != Outcome.FAILED, self.searchable, self.colour != "warning"

    @property
    def searchable(self) -> bool:
        return self.document is not None and self.document.state == State.LIVE


@needs("corpus.add_document")
def add_content(request: HttpRequest) -> HttpResponse:
    old = _document_to_replace(request)
    way = "paste" if request.GET.get("way") == "paste" else "upload"
    form_class = PasteForm if way == "paste" else UploadForm
    initial = {"title": old.title, "url": old.url, "text": old.source} if old else {}
    form = (
        form_class(request.POST, request.FILES) if request.method == "POST" else form_class(initial=initial)
    )
    rows = []
    if form.is_valid():
        rows = _store(request, form, old, "Pasted" if way == "paste" else "Uploaded")
        if any(row.document for row in rows):
            form, old = form_class(), None
        elif not rows:
            form.add_error(None, "The archive holds no files.")
    context = {
        "form": form,
        "way": way,
        "old": old,
        "rows": sorted(rows, key=lambda row: row.urgency)[:ROWS_SHOWN],
        "total": len(rows),
        "searchable": sum(row.searchable for row in rows),
    }
    return screen(request, "corpus/add", "Add content", context)


def _document_to_replace(request: HttpRequest) -> Document | None:
    chosen = request.GET.get("replace", "")
    if chosen and not request.user.has_perm("corpus.change_document"):
        raise PermissionDenied
    return Document.objects.filter(pk=chosen[:18]).first() if chosen.isdecimal() else None


def _store(request: HttpRequest, form: ContentForm, old: Document | None, verb: str) -> list[Row]:
    results = ingest(form.items(), Origin.UPLOAD)
    stored = Document.objects.filter(pk__in=[result.document_id for result in results if result.document_id])
    # A new version under another name or address is another document, so the old one has to go.
    if old and stored.exists() and not stored.filter(pk=old.pk).exists():
        record(request, "Replaced it with a new version.", old, DELETION)
        lifecycle.delete(Document.objects.filter(pk=old.pk))
        if old.state == State.HIDDEN:
            lifecycle.hide(stored)
    documents = stored.only("title", "state", "url", "token").in_bulk()
    rows = [Row(result, documents.get(result.document_id)) for result in results]
    for row in rows:
        if row.document and row.result.outcome != Outcome.UNCHANGED:
            flag = CHANGE if row.result.outcome == Outcome.CHANGED else ADDITION
            record(request, f"{verb} {row.result.name}.", row.document, flag)
    return rows
