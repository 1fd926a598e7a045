"""Lock-out after repeated failed logins, with no network address kept."""

import unicodedata
from ipaddress import IPv6Address
from typing import Any

from axes.models import AccessAttempt
from django.conf import settings
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac
from unfold.admin import ModelAdmin

from chat.clients import Client
from corpus.admin.changes import record


def disguised_address(request: HttpRequest) -> str:
    """A keyed hash of the address, in the shape of a private one because that is what axes stores."""
    return str(IPv6Address(b"\xfd" + salted_hmac("lockouts", Client.of(request).network).digest()[:15]))


def username_tried(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """As the login form reads it, so that another spelling of a name earns no more tries."""
    name = (credentials or {}).get("username") or request.POST.get("username", "")
    return unicodedata.normalize("NFKC", name[:255].strip()).replace("\0", "")[:255]


@admin.register(AccessAttempt)
class FailedLoginAdmin(ModelAdmin):
    list_display = ["username", "failures_since_start", "attempt_time", "locked"]
    list_display_links = None
    fields = ["username", "failures_since_start", "attempt_time"]
    ordering = ["-attempt_time"]
    actions = ["unlock"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: AccessAttempt | None = None) -> bool:
        return False

    @admin.display(boolean=True)
    def locked(self, attempt: AccessAttempt) -> bool:
        recent = attempt.attempt_time > timezone.now() - settings.AXES_COOLOFF_TIME
        return recent and attempt.failures_since_start >= settings.AXES_FAILURE_LIMIT

    @admin.action(description="Unlock", permissions=["delete"])
    def unlock(self, request: HttpRequest, attempts: QuerySet[AccessAttempt]) -> None:
        message = f"Unlocked {', '.join(sorted({str(attempt.username) for attempt in attempts}))}."
        attempts.delete()
        record(request, message, AccessAttempt)
        messages.success(request, message)
