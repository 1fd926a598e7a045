from typing import Any

from django.contrib import messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.models import LogEntry
from django.core.exceptions import BadRequest
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django.utils.html import strip_tags

from campus.models import Profile
from corpus.admin.changes import record

NOT_CHANGES = ("login", "logout")
ROWS_NAMED = 10


class AdminMiddleware(MiddlewareMixin):
    """Shows the admin in campus time, and records every action and button that keeps no record itself."""

    def process_view(self, request: Any, view: Any, args: Any, kwargs: Any) -> None:
        if request.resolver_match.namespace != "admin":
            return
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            raise BadRequest("The address holds a NUL character.")
        if request.user.is_staff and request.resolver_match.url_name not in NOT_CHANGES:
            timezone.activate(Profile.current().zone)
            request.admin_visit = timezone.now(), getattr(view, "model_admin", None)

    def process_response(self, request: Any, response: HttpResponseBase) -> HttpResponseBase:
        if hasattr(request, "admin_visit"):
            timezone.deactivate()
            started, model_admin = request.admin_visit
            # A change ends in a redirect. A form with errors, or a question to confirm, does not.
            redirected = response.status_code in (302, 303)
            if (
                redirected
                and not LogEntry.objects.filter(user=request.user, action_time__gte=started).exists()
            ):
                _record_unrecorded(request, model_admin)
        return response


def _record_unrecorded(request: Any, model_admin: Any) -> None:
    said = _last_message(request)
    if (said and said.level >= messages.WARNING) or not (said or request.method == "POST"):
        return
    name = request.POST.get("action") or request.resolver_match.url_name
    text = strip_tags(said.message) if said else f"{name.replace('_', ' ').capitalize()}."
    subject = model_admin.model if model_admin else None
    chosen = request.POST.getlist(ACTION_CHECKBOX_NAME) or [
        request.resolver_match.kwargs.get("object_id", "")
    ]
    if subject and request.POST.get("select_across") != "1":
        rows = [row for pk in chosen[:ROWS_NAMED] if pk and (row := model_admin.get_object(request, pk))]
        if len(chosen) == len(rows) == 1:
            subject = rows[0]
        elif rows:
            text += f" ({len(chosen)} chosen: {'; '.join(map(str, rows))})"
    record(request, text.replace("\0", ""), subject)


def _last_message(request: HttpRequest) -> Any:
    storage: Any = messages.get_messages(request)
    if not storage.added_new:
        return None
    *_, last = storage
    storage.used = False  # the editor has yet to see it
    return last
