import zlib

from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from analytics.gaps.grouping import split
from analytics.gaps.keeping import keep
from analytics.models import Gap, KeptQuestion, Miss
from chat.models import CuratedAnswer
from chat.rendering import links_in
from chat.rendering import render as render_answer
from chat.standards.matching import match
from corpus.admin.changes import record
from corpus.admin.screens import within_reach

from .access import for_staff

PAGE, WORDINGS = 25, 12
# The longest address that every proxy passes on is about 8 kB.
EXAMPLE_CHARS = 1200
CHANGES: dict[str, tuple[dict[str, object], str]] = {
    "dismiss": ({"state": Gap.State.DISMISSED, "due": False}, "Dismissed the gap."),
    "ask": ({"due": True}, "Queued the gap to be asked again."),
}


@for_staff
@require_safe
def gaps(request: HttpRequest) -> HttpResponse:
    state = request.GET.get("state", Gap.State.OPEN)
    if state not in Gap.State.values:
        raise Http404
    found = within_reach(request, Gap.objects.filter(state=state))
    for word in request.GET.get("q", "").replace("\0", "").split()[:10]:
        found = found.filter(pk__in=Miss.objects.filter(question__icontains=word).values("gap"))
    page = Paginator(found.most_asked(), PAGE).get_page(request.GET.get("page"))
    kept = KeptQuestion.objects.filter(question__in=[gap.question for gap in page])
    context = {
        "state": state,
        "states": Gap.State.choices,
        "page": page,
        "rows": list(map(_row, page)),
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
    elif action == "reopen":
        doubt = (
            {"reopened_at": timezone.now(), "rejected": gap.answer} if gap.state == Gap.State.ANSWERED else {}
        )
        Gap.objects.filter(pk=pk).update(state=Gap.State.OPEN, **doubt)
        said = "Reopened the gap."
    elif action == "split":
        chosen = request.POST.getlist("wording")
        if not split(gap, [wording for wording, _ in gap.wordings if _mark(wording) in chosen]):
            messages.error(request, "To split a gap, tick some of its wordings, but not all.")
            return redirect(reverse("analytics_gaps", query={"state": gap.state}))
        said = "Split the gap."
    elif action in CHANGES:
        fields, said = CHANGES[action]
        Gap.objects.filter(pk=pk).update(**fields)
    else:
        raise Http404
    record(request, said, gap)
    messages.success(request, said)
    return redirect(reverse("analytics_gaps", query={"state": gap.state}))


def _row(gap: Gap) -> tuple[object, ...]:
    wordings = [(wording, times, _mark(wording)) for wording, times in gap.wordings[:WORDINGS]]
    return gap, wordings, _curating(gap), render_answer(gap.answer, gap.sources, links_in(gap.answer))


def _mark(wording: str) -> str:
    """Stands for a wording in a form, which would change its line endings."""
    return str(zlib.crc32(wording.encode()))


def _curating(gap: Gap) -> str:
    """The book's entry for the question, or a new one with the students' wordings."""
    standard = match(gap.question).meant
    if standard and (curated := CuratedAnswer.objects.filter(standard=standard.id).first()):
        return reverse("admin:chat_curatedanswer_change", args=[curated.pk])
    examples = "\n".join(" ".join(wording.split()) for wording, _ in gap.wordings[:WORDINGS])[:EXAMPLE_CHARS]
    return reverse(
        "admin:chat_curatedanswer_add",
        query={"examples": examples, "standard": standard.id if standard else ""},
    )
