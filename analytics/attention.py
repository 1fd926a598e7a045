from django.http import HttpRequest
from django.template.defaultfilters import pluralize
from django.urls import reverse

from campus.models import AuditFinding
from corpus.attention import Attention
from helpdesk.reach import Reach


def needed(request: HttpRequest) -> list[Attention]:
    met = AuditFinding.objects.open().filter(kind=AuditFinding.Kind.CONTRADICTION, met__gt=0)
    if not request.user.has_perm("campus.change_auditfinding") or not (
        count := Reach(request.user).narrow(met).count()
    ):
        return []
    return [
        Attention(
            f"Students are sent to pages that disagree on {count} fact{pluralize(count)}.",
            "Answers give both values until you say which is right.",
            reverse("analytics_audit", query={"kind": AuditFinding.Kind.CONTRADICTION}),
        )
    ]
