"""Asks the open gaps again, with no language model, once the content has changed."""

from datetime import datetime

from django.db import transaction
from django.db.models import Max, Q
from django.utils import timezone

from analytics.models import CatchUp, Gap
from analytics.tracing import untraced
from campus import store
from campus import tasks as campus_tasks
from campus.models import Source
from chat.answering import trial
from chat.models import Answer, CuratedAnswer, Mode, Status
from corpus import tasks as corpus_tasks
from corpus.models import Document

MOST_RECHECKED = 500
BATCH = 10


def content_version() -> str:
    curated = CuratedAnswer.objects.aggregate(latest=Max("reviewed_at"))["latest"]
    return f"{store.version()} {curated}"


def content_changed_since(moment: datetime) -> bool:
    latest = Document.objects.order_by("-revision").values_list("changed_at", flat=True).first()
    return bool(latest and latest > moment) or _curated_since(moment) or _facts_since(moment)


def is_due() -> bool:
    changed = CatchUp.current().content_version != content_version()
    # A page that is half loaded would be asked about too early.
    return (changed or Gap.objects.filter(due=True).exists()) and not (
        corpus_tasks.pending() or campus_tasks.pending()
    )


def recheck() -> None:
    version = content_version()
    with transaction.atomic():
        if CatchUp.objects.exclude(content_version=version).update(content_version=version):
            commonest = Gap.objects.filter(state=Gap.State.OPEN).most_asked()[:MOST_RECHECKED]
            Gap.objects.filter(pk__in=[gap.pk for gap in commonest]).update(due=True)
    # The longest unchecked go first, so that content which keeps changing starves none of them.
    for gap in sorted(Gap.objects.filter(due=True).most_asked(), key=_last_checked)[:BATCH]:
        _ask_again(gap)


def _last_checked(gap: Gap) -> float:
    return gap.checked_at.timestamp() if gap.checked_at else 0


def _ask_again(gap: Gap) -> None:
    with untraced():
        answer = trial(gap.question, paid=False)
    row = Gap.objects.filter(pk=gap.pk)
    if answer.status == Status.ANSWERED and _is_news(gap, answer):
        row.filter(state=Gap.State.OPEN).update(
            state=Gap.State.ANSWERED, answer=answer.text, sources=answer.sources
        )
    row.update(due=False, checked_at=timezone.now())


def _is_news(gap: Gap, answer: Answer) -> bool:
    """Content that a student voted down, or that the language model found wanting, does not close a gap."""
    doubted = Answer.objects.filter(Q(status=Status.ANSWERED) | Q(mode=Mode.MODEL), miss__gap=gap)
    since = doubted.aggregate(latest=Max("created_at"))["latest"]
    if since is None:
        return True
    if doubted.filter(text=answer.text).exists():
        return False
    if answer.mode == Mode.CURATED:
        return _curated_since(since)
    pages = [p.hit.document_id for p in answer.retrieved if p.hit and p.url in answer.cited_urls]
    return (
        Document.objects.filter(pk__in=pages, changed_at__gt=since).exists() if pages else _facts_since(since)
    )


def _curated_since(moment: datetime) -> bool:
    return CuratedAnswer.objects.filter(reviewed_at__gt=moment).exists()


def _facts_since(moment: datetime) -> bool:
    return Source.objects.filter(changed_at__gt=moment).exists()
