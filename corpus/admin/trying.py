"""The "Try a question" page: what search returns, with every score."""

import time

from django import forms
from django.http import HttpRequest, HttpResponse
from unfold.widgets import UnfoldAdminTextInputWidget

from corpus.rendering import as_html
from corpus.search import Confidence, search

from .screens import needs, screen

COLOURS = {Confidence.HIGH: "success", Confidence.MEDIUM: "warning", Confidence.LOW: "danger"}


class QuestionForm(forms.Form):
    q = forms.CharField(
        label="Question",
        max_length=2000,
        widget=UnfoldAdminTextInputWidget(attrs={"autofocus": True}),
        help_text="Ask as a student would. This shows the passages that an answer would be made from.",
    )


@needs("corpus.view_document")
def try_a_question(request: HttpRequest) -> HttpResponse:
    form = QuestionForm(request.GET or None)
    context: dict[str, object] = {"form": form}
    if form.is_valid():
        started = time.perf_counter()
        results = search(form.cleaned_data["q"])
        context |= {
            "results": results,
            "milliseconds": round((time.perf_counter() - started) * 1000),
            "hits": [(hit, as_html(hit.markdown), COLOURS[hit.confidence]) for hit in results.hits],
        }
    return screen(request, "corpus/try", "Try a question", context)
