"""The admin's first page, which leads to the common jobs."""

from typing import Any

from django.db.models import Count

from broncobot.hooks import app_hooks
from corpus.models import Document, Origin

from . import setup, sidebar
from .changes import visible_changes
from .confining import may_open

JOBS = [
    *(sidebar.REQUESTS, sidebar.NOTICE),
    *(sidebar.ADD, sidebar.SCRAPERS, sidebar.TRY, sidebar.DOCUMENTS, sidebar.SECTION),
    *(sidebar.WHY, sidebar.CURATED, sidebar.ANALYTICS, sidebar.PROFILE),
]


def home(request: Any, context: dict[str, Any]) -> dict[str, Any]:
    live = dict(Document.objects.live().values_list("origin").annotate(Count("pk")))
    attention = [item for needed in app_hooks("attention", "needed").values() for item in needed(request)]
    return context | {
        "title": "Home",
        "jobs": [(job, url) for job in JOBS if (url := job.url_for(request))],
        "attention": [item for item in attention if may_open(request, item.url)],
        "next_step": setup.next_step() if request.user.is_superuser else None,
        "steps": setup.progress,
        "live": sum(live.values()),
        "starters": not request.reach.offices and live.get(Origin.STARTER, 0),
        "changes": visible_changes(request)[:6] if request.user.has_perm("admin.view_logentry") else [],
    }
