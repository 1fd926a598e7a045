from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from analytics.gaps.keeping import keep
from analytics.models import Gap, KeptQuestion
from chat.rendering import links_in
from chat.rendering import render as render_answer
from corpus.admin.changes import record

from .access import for_staff

PAGE = 25
# The longest address that every proxy passes on is about 8 kB.
EXAMPLE_CHARS = 1200
CHANGES: dict[str, tuple[dict[str, object], str]] = {
    "dismiss": ({"state": Gap.State.DISMISSED, "due": False}, "Dismissed the gap."),
    "reopen": ({"state": Gap.State.OPEN}, "Reopened the gap."),
    "ask": ({"due": True}, "Queued the gap to be asked again."),
}


@for_staff
@require_safe
def gaps(request: HttpRequest) -> HttpResponse:
    state = request.GET.get("state", Gap.State.OPEN)
    if state not in Gap.State.values:
        raise Http404
    page = Paginator(Gap.objects.filter(state=state).most_asked(), PAGE).get_page(request.GET.get("page"))
    kept = KeptQuestion.objects.filter(question__in=[gap.question for gap in page])
    context = {
        "state": state,
        "states": Gap.State.choices,
        "page": page,
        "rows": [(g, _curating(g), render_answer(g.answer, g.sources, links_in(g.answer))) for g in page],
        "kept": set(kept.values_list("question", flat=True)),
    }
    return render(request, "analytics/gaps.html", context)


@for_staff
@require_POST
@permission_required("analytics.change_gap", raise_exception=True)
def change_gap(request: HttpRequest, pk: int) -> HttpResponse:
    gap, action = get_object_or_404(Gap, pk=pk), request.POST.get("action", "")
    if action == "keep" and gap.state == Gap.State.ANSWERED and gap.question:
        keep(gap)
        said = "Kept the gap as an evaluation question."
    elif action in CHANGES:
        fields, said = CHANGES[action]
        Gap.objects.filter(pk=pk).update(**fields)
    else:
        raise Http404
    record(request, said, gap)
    messages.success(request, said)
    return redirect(reverse("analytics_gaps", query={"state": gap.state}))


def _curating(gap: Gap) -> str:
    """The form for a curated answer, with the students' wordings as its examples."""
    examples = "\n".join(" ".join(wording.split()) for wording, _ in gap.wordings)[:EXAMPLE_CHARS]
    return f"{reverse('admin:chat_curatedanswer_add')}?{urlencode({'examples': examples})}"
