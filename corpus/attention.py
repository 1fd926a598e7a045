"""What the admin's home page asks an editor to look at. Each app lists its own in `attention.needed`."""

from typing import NamedTuple

from django.http import HttpRequest
from django.urls import reverse

from . import scans
from .models import Submission


class Attention(NamedTuple):
    headline: str
    detail: str = ""
    url: str = ""
    action: str = "Review"


def needed(request: HttpRequest) -> list[Attention]:
    if not request.user.has_perm("corpus.add_document"):
        return []
    return [*_choices(), *_scans()]


def _scans() -> list[Attention]:
    return [
        Attention(
            f"The text of “{document}” is being recognised.",
            f"Pages still to do: {document.unread_pictures}.",
            reverse("admin:corpus_document_change", args=[document.pk]),
            "Open",
        )
        for document in scans.waiting().order_by("unread_pictures").only("title", "unread_pictures")[:3]
    ]


def _choices() -> list[Attention]:
    return [
        Attention(
            f"Something that {submission.by} added is not in answers yet.",
            "It may replace another document, so an editor must choose.",
            reverse("admin:corpus_submission", args=[submission.pk]),
        )
        for submission in Submission.objects.filter(waiting__isnull=False).defer("results").distinct()[:5]
    ]
