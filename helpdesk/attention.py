from collections.abc import Iterator
from datetime import timedelta

from django.http import HttpRequest
from django.template.defaultfilters import date, pluralize
from django.urls import reverse
from django.utils import timezone
from django.utils.timesince import timesince

from corpus.admin.screens import visible
from corpus.attention import Attention

from . import mail
from .models import AlertRecipient, Handoff, Mail, Notice


def needed(request: HttpRequest) -> list[Attention]:
    return [*_waiting(request), *_notices(request), *_mail_trouble(request)]


def _waiting(request: HttpRequest) -> Iterator[Attention]:
    waiting = visible(request, Handoff).filter(state=Handoff.State.WAITING).order_by("created_at")
    if oldest := waiting.first():
        count = waiting.count()
        yield Attention(
            f"{count} student{pluralize(count, ' is,s are')} waiting for a reply.",
            f"The longest wait is {timesince(oldest.created_at)}.",
            reverse("admin:helpdesk_handoff_changelist"),
            "Reply",
        )


def _notices(request: HttpRequest) -> Iterator[Attention]:
    for notice in visible(request, Notice).filter(pk__in=Notice.objects.in_force()):
        yield Attention(
            f"A notice is showing until {date(timezone.localtime(notice.ends_at), 'M j, P')}:",
            notice.text,
            reverse("admin:helpdesk_notice_change", args=[notice.pk]),
            "Change",
        )


def _mail_trouble(request: HttpRequest) -> Iterator[Attention]:
    recent = visible(request, Mail).filter(created_at__gt=timezone.now() - timedelta(days=3))
    if latest := recent.exclude(error="").order_by("pk").last():
        yield Attention("Some mail was not sent.", latest.error, reverse("admin:helpdesk_mail_changelist"))
    if not mail.is_set_up() and visible(request, AlertRecipient).exists():
        yield Attention("Nobody is alerted to urgent messages.", "Set EMAIL_URL, so that mail can be sent.")
