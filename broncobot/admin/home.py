"""The admin's first page, which leads to the common jobs."""

from typing import Any

from django.db.models import Count
from django.http import HttpRequest

from broncobot.hooks import app_hooks
from corpus.models import Document, Origin

from . import sidebar
from .changes import visible_changes

JOBS = [
    *(sidebar.REQUESTS, sidebar.NOTICE),
    *(sidebar.ADD, sidebar.SCRAPERS, sidebar.TRY, sidebar.DOCUMENTS, sidebar.SECTION),
    *(sidebar.WHY, sidebar.CURATED, sidebar.ANALYTICS, sidebar.PROFILE),
]


def home(request: HttpRequest, context: dict[str, Any]) -> dict[str, Any]:
    live = dict(Document.objects.live().values_list("origin").annotate(Count("pk")))
    return context | {
        "title": "Home",
        "jobs": [(job, url) for job in JOBS if (url := job.url_for(request))],
        "attention": [
            item for needed in app_hooks("attention", "needed").values() for item in needed(request)
        ],
        "live": sum(live.values()),
        "starters": live.get(Origin.STARTER, 0),
        "changes": visible_changes(request)[:6] if request.user.has_perm("admin.view_logentry") else [],
    }
