"""The "Try a question" page: how a message is understood, what is gathered, and the reply."""

from django import forms
from django.http import HttpRequest, HttpResponse
from unfold.widgets import UnfoldAdminTextareaWidget, UnfoldAdminTextInputWidget, UnfoldBooleanWidget

from corpus.admin.screens import needs, screen
from corpus.rendering import as_html
from corpus.search import Confidence

from .answering import MAX_MESSAGE_CHARS, trial
from .providers.config import configured
from .question import Question

COLOURS = {Confidence.HIGH: "success", Confidence.MEDIUM: "warning", Confidence.LOW: "danger"}
MOST_EARLIER = 5


class QuestionForm(forms.Form):
    q = forms.CharField(
        label="Question",
        max_length=MAX_MESSAGE_CHARS,
        widget=UnfoldAdminTextInputWidget(attrs={"autofocus": True}),
        help_text="Ask as a student would. Nothing is stored or counted.",
    )
    earlier = forms.CharField(
        label="Earlier messages",
        required=False,
        max_length=MAX_MESSAGE_CHARS,
        widget=UnfoldAdminTextareaWidget(attrs={"rows": 2}),
        help_text="To try a follow-up: one message a line, oldest first.",
    )
    use_model = forms.BooleanField(
        label="Let the language model write the reply",
        required=False,
        widget=UnfoldBooleanWidget,
        help_text="The provider charges for it, outside the daily caps.",
    )

    def clean_earlier(self) -> list[str]:
        messages = list(filter(str.strip, self.cleaned_data["earlier"].splitlines()))
        if len(messages) > MOST_EARLIER:
            raise forms.ValidationError(f"Give at most {MOST_EARLIER} messages.")
        return messages


@needs("corpus.view_document")
def try_a_question(request: HttpRequest) -> HttpResponse:
    # A link may fill in the question, but only the page's own form can spend money.
    form, has_model = QuestionForm(request.POST or request.GET or None), bool(configured())
    context: dict[str, object] = {"form": form, "has_model": has_model}
    if form.is_valid():
        paid = bool(request.POST) and (form.cleaned_data["use_model"] or not has_model)
        answer = trial(form.cleaned_data["q"], form.cleaned_data["earlier"], paid=paid)
        hits = [passage.hit for passage in answer.retrieved if passage.hit]
        context |= {
            "answer": answer,
            "question": Question.from_json(answer.understood),
            "hits": [(hit, as_html(hit.markdown), COLOURS[hit.confidence]) for hit in hits],
        }
    return screen(request, "chat/try", "Try a question", context)
