"""The "Add content" page: upload files, or paste text."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from django import forms
from django.core.exceptions import PermissionDenied
from django.core.validators import URLValidator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from unfold.widgets import UnfoldAdminTextareaWidget, UnfoldAdminTextInputWidget, UnfoldAdminURLInputWidget

from corpus import differences, history, readers
from corpus.files import Item, is_archive, read_file
from corpus.models import Change, Document, Origin, State
from corpus.outcomes import Outcome, Result
from corpus.page import Page
from corpus.submissions import StaleError

from .screens import needs, screen, within_reach
from .stale import refusal
from .submissions import submit

MAX_PASTED_CHARS = 200_000


class ManyFilesInput(forms.FileInput):
    allow_multiple_selected = True


class ManyFilesField(forms.Field):
    widget = ManyFilesInput(attrs={"accept": ",".join([*readers.SUFFIXES, ".zip"])})
    default_error_messages = {"required": "Choose at least one file."}


class ContentForm(forms.Form):
    url = forms.URLField(
        label="Source URL (optional)",
        required=False,
        max_length=2000,
        assume_scheme="https",
        validators=[URLValidator(["http", "https"])],
        widget=UnfoldAdminURLInputWidget,
        help_text="Where answers should link. Left empty, the content gets a page of its own here.",
    )
    version = forms.IntegerField(required=False, min_value=1, max_value=10**9, widget=forms.HiddenInput)

    def __init__(self, *args: Any, old: Document | None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.old = old
        if old:
            self.initial = {"url": old.url, "version": old.version}

    def items(self) -> Iterator[Item]:
        raise NotImplementedError


class UploadForm(ContentForm):
    files = ManyFilesField()  # type: ignore[assignment]
    title = forms.CharField(
        label="Title (optional)",
        required=False,
        max_length=200,
        widget=UnfoldAdminTextInputWidget,
        help_text="Left empty, the file's own title is used.",
    )

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        files = data.get("files", [])
        if len(files) > 1 or any(is_archive(file.name) for file in files):
            if self.old:
                raise forms.ValidationError("A new version is one file, and not a zip. Nothing was changed.")
            if data.get("url") or data.get("title"):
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
        if old := self.old:  # the source of a site's page still has its menus
            self.initial.update(title=old.title, text=old.source if old.origin == Origin.UPLOAD else old.text)

    def items(self) -> Iterator[Item]:
        data = self.cleaned_data
        yield Page(data["text"], data["url"], data["title"], name=self.old.name if self.old else "")


@needs("corpus.add_document")
def add_content(request: HttpRequest) -> HttpResponse:
    old = _document_to_replace(request)
    way = "paste" if request.GET.get("way") == "paste" else "upload"
    form_class = PasteForm if way == "paste" else UploadForm
    sent = (request.POST.copy(), request.FILES) if request.method == "POST" else ()
    form = form_class(*sent, old=old, initial={"url": request.GET.get("url", "")})
    if form.is_valid():
        if old:
            old.version = form.cleaned_data["version"] or old.version
        try:
            return submit(request, form.items(), Origin.UPLOAD, old)
        except StaleError:
            _say_what_changed(form, Document.objects.get(pk=old.pk if old else 0))
    return screen(request, "corpus/add", "Add content", {"form": form, "way": way, "old": old})


def _document_to_replace(request: HttpRequest) -> Document | None:
    if not (chosen := request.GET.get("replace", "")):
        return None
    if not request.user.has_perm("corpus.change_document"):
        raise PermissionDenied
    return get_object_or_404(
        within_reach(request, Document.objects.all()), pk=chosen[:18] if chosen.isdecimal() else 0
    )


def _say_what_changed(form: ContentForm, now: Document) -> None:
    if now.state == State.DELETED:
        form.add_error(None, "Nothing was saved: this was deleted after you opened it. Restore it first.")
        return
    opened = history.versions_of(now).filter(number=form.cleaned_data["version"]).first()
    last = now.changes.filter(kind=Change.Kind.CHANGED).order_by("pk").last()
    before = f"{opened.page.title}\n{opened.page.url}\n{opened.text}" if opened else ""
    changes = differences.as_html(before, f"{now.title}\n{now.url}\n{now.text}")
    form.add_error(None, refusal(last and last.by, changes))
    form.data["version"] = now.version  # type: ignore[index]
