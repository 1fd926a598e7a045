from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from .models import Handoff


@never_cache
@require_safe
def replies(request: HttpRequest, public_id: UUID) -> HttpResponse:
    """Where the student's mail leads, on any device.

    It shows what staff wrote and nothing that the visitor did, since the address may be a stranger's.
    """
    handoff = get_object_or_404(Handoff, public_id=public_id)
    return render(request, "helpdesk/replies.html", {"handoff": handoff})
