from collections.abc import Iterator
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from analytics.audit import running, weekly
from analytics.audit.deciding import decide
from analytics.audit.listing import worded
from analytics.models import Audit, Subscription
from analytics.spreadsheets import BYTE_ORDER_MARK, csv_headers, csv_line
from campus.models import AuditFinding, Office, Profile
from campus.models.audit import Excerpt
from corpus.admin.changes import record
from corpus.citing import opened_at
from helpdesk import mail
from helpdesk.reach import Reach

from .access import for_staff, refusal

State = AuditFinding.State
PAGE = 25
MENDED = "mended"
COLUMNS = ("kind", "subject", "values", "urls", "office", "state", "times met", "found")


class Filters(forms.Form):
    kind = forms.ChoiceField(required=False, choices=[("", "Every kind"), *AuditFinding.Kind.choices])
    state = forms.ChoiceField(required=False, choices=[*State.choices, (MENDED, "Mended")])
    office = forms.ModelChoiceField(Office.objects.in_use(), required=False, empty_label="Every office")
    q = forms.CharField(label="Subject or address", required=False, max_length=200)

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request.GET)
        self.reach = Reach(request.user)
        office: Any = self.fields["office"]
        office.queryset = self.reach.narrow(office.queryset)

    def findings(self) -> QuerySet[AuditFinding]:
        asked, rows = self.cleaned_data, AuditFinding.objects.all()
        if asked["state"] == MENDED:
            rows = rows.exclude(closed_at=None).filter(gap=None)
        else:
            rows = rows.standing().filter(state=asked["state"] or State.OPEN)
        rows = rows.filter(**{name: asked[name] for name in ("kind", "office") if asked[name]})
        rows = rows.filter(subject__icontains=asked["q"]) | rows.filter(urls__icontains=asked["q"])
        return self.reach.narrow(rows).select_related("office")


@for_staff
@require_safe
def audit(request: HttpRequest, format: str = "") -> HttpResponse:
    if not (form := Filters(request)).is_valid():
        return (
            refusal(form) if format else render(request, "analytics/audit.html", {"form": form}, status=400)
        )
    if format:
        return HttpResponse(_csv(worded(form.findings())), headers=csv_headers("site-audit.csv"))
    page = Paginator(form.findings(), PAGE).get_page(request.GET.get("page"))
    following = set(Subscription.objects.filter(user=request.user.pk).values_list("office", flat=True))
    offices = [*([] if form.reach.offices else [None]), *form.reach.narrow(Office.objects.in_use())]
    context = {
        "form": form,
        "page": page,
        "rows": [
            (each, [[_shown(each, e) for e in side] for side in each.sides.values()]) for each in worded(page)
        ],
        "last": Audit.current(),
        "is_behind": running.is_behind(),
        "offices": [(office, (office and office.pk) in following) for office in offices],
        "following": following,
        "mail_is_set_up": mail.is_set_up(),
    }
    return render(request, "analytics/audit.html", context)


@for_staff
@require_POST
@permission_required("campus.change_auditfinding", raise_exception=True)
@transaction.atomic
def decide_finding(request: HttpRequest, pk: int) -> HttpResponse:
    finding = get_object_or_404(AuditFinding.objects.select_for_update(), pk=pk)
    right, action = request.POST.get("right"), request.POST.get("action")
    if right is not None and finding.kind == AuditFinding.Kind.CONTRADICTION:
        if right not in finding.sides:
            messages.error(request, "The pages have changed meanwhile, and no longer give that value.")
            return _back(request)
        decide(finding, State.SETTLED, right)
        said = f"Answers now give {finding.sides[right][0]['value'].rstrip('.')}."
    elif action == "dismiss":
        decide(finding, State.DISMISSED)
        said = "Dismissed the finding, until its text changes."
    elif action == "reopen":
        decide(finding, State.OPEN)
        said = "Reopened the finding."
    else:
        raise Http404
    record(request, said, finding)
    messages.success(request, said)
    return _back(request)


@for_staff
@require_POST
@transaction.atomic
def subscribe(request: Any) -> HttpResponse:
    """The boxes that are ticked replace the editor's earlier choice."""
    offices = {"": None, **{str(office.pk): office for office in Office.objects.in_use()}}
    ticked = set(request.POST.getlist("office"))
    week = weekly.monday_of(Profile.current().now().date())
    wanted = [
        Subscription(user=request.user, office=offices[pk], week=week) for pk in ticked & offices.keys()
    ]
    if not all(map(weekly.may_follow, wanted)):
        raise PermissionDenied
    if wanted and not request.user.email:
        messages.error(request, "Your account has no e-mail address. An administrator can add one.")
        return _back(request)
    Subscription.objects.filter(user=request.user).delete()
    Subscription.objects.bulk_create(wanted, ignore_conflicts=True)
    messages.success(
        request, "You will get the e-mail on Mondays." if wanted else "You get no weekly e-mail."
    )
    return _back(request)


def _back(request: HttpRequest) -> HttpResponse:
    return redirect(reverse("analytics_audit", query=request.GET))


def _shown(finding: AuditFinding, excerpt: Excerpt) -> dict[str, Any]:
    """With the text cut in three around the value."""
    text = excerpt["text"]
    link = opened_at(excerpt["url"], excerpt["section"] if finding.person else text)
    return {**excerpt, "link": link, "parts": text.partition(excerpt["value"])}


def _csv(findings: list[AuditFinding]) -> Iterator[str]:
    yield BYTE_ORDER_MARK + csv_line(COLUMNS)
    for each in findings:
        state = MENDED if each.closed_at else each.state
        values, urls = "\n".join(each.values), "\n".join(each.urls)
        found = timezone.localdate(each.found_at).isoformat()
        yield csv_line([each.kind, each.subject, values, urls, each.owner, state, each.met, found])
