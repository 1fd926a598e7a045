"""Asks the gaps again, with no language model, once the content has changed."""

import zlib
from collections.abc import Iterable
from datetime import datetime

from django.db import transaction
from django.db.models import Max, Q
from django.utils import timezone

from analytics.models import CatchUp, Gap
from analytics.tracing import untraced
from campus import store
from campus import tasks as campus_tasks
from campus.models import Profile, Source
from chat.answering import trial
from chat.book import entries
from chat.models import Answer, CuratedAnswer, Mode, Status
from chat.models.editorial import hashes_of, page_at
from corpus import tasks as corpus_tasks
from corpus.models import Document

MOST_RECHECKED = 500
BATCH = 10


def content_version() -> str:
    expired = CuratedAnswer.objects.filter(expires_on__lt=Profile.current().now().date()).count()
    return f"{store.version()} {zlib.crc32(f'{entries.version()} {expired}'.encode())}"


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
            answered = Gap.objects.filter(state=Gap.State.ANSWERED).only("rests_on")
            doubtful = [gap for gap in answered if not gap.rests_on or gap.rests_on != _hashes(gap.rests_on)]
            Gap.objects.filter(pk__in=[gap.pk for gap in (*commonest, *doubtful)]).update(due=True)
    # The longest unchecked go first, so that content which keeps changing starves none of them.
    for gap in sorted(Gap.objects.filter(due=True).most_asked(), key=_last_checked)[:BATCH]:
        _ask_again(gap)


def _last_checked(gap: Gap) -> float:
    return gap.checked_at.timestamp() if gap.checked_at else 0


def _ask_again(gap: Gap) -> None:
    # An editor may have dismissed or reopened it meanwhile.
    row = Gap.objects.filter(pk=gap.pk, reopened_at=gap.reopened_at).exclude(state=Gap.State.DISMISSED)
    if answers := _answers(gap):
        is_quoted = all(answer.mode == Mode.QUOTED and answer.cited_urls for answer in answers)
        hashes = _hashes(url for answer in answers for url in answer.cited_urls)
        rests_on = hashes if is_quoted and all(hashes.values()) and not any(a.cards for a in answers) else {}
        row.update(
            state=Gap.State.ANSWERED, answer=answers[0].text, sources=answers[0].sources, rests_on=rests_on
        )
    else:
        row.update(state=Gap.State.OPEN, answer="", sources=[], rests_on={})
    Gap.objects.filter(pk=gap.pk).update(due=False, checked_at=timezone.now())


def _answers(gap: Gap) -> list[Answer]:
    """One for every wording, or none at all."""
    answers = []
    for wording, _ in gap.wordings:
        with untraced():
            answers.append(trial(wording, paid=False))
        if answers[-1].status != Status.ANSWERED or not _is_news(gap, answers[-1]):
            return []
    return answers


def _hashes(urls: Iterable[str]) -> dict[str, str]:
    return hashes_of({url: page_at(url) for url in urls})


def _is_news(gap: Gap, answer: Answer) -> bool:
    """Content that a student, an editor or the language model found wanting does not close a gap."""
    doubted = Answer.objects.filter(Q(status=Status.ANSWERED) | Q(mode=Mode.MODEL), miss__gap=gap)
    doubts = doubted.aggregate(latest=Max("created_at"))["latest"], gap.reopened_at
    if not (since := max(filter(None, doubts), default=None)):
        return True
    if doubted.filter(text=answer.text).exists() or answer.text == gap.rejected:
        return False
    if answer.mode == Mode.CURATED:
        return _reviewed_since(answer.entry, since)
    pages = [] if answer.cards else [page for url in answer.cited_urls if (page := page_at(url))]
    return any(page.changed_at > since for page in pages) if pages else _facts_since(since)


def _reviewed_since(key: str, moment: datetime) -> bool:
    entry = entries.entry(key, moment.date())
    return bool(entry and entry.curated and entry.curated.reviewed_at > moment)


def _curated_since(moment: datetime) -> bool:
    return CuratedAnswer.objects.filter(reviewed_at__gt=moment).exists()


def _facts_since(moment: datetime) -> bool:
    return Source.objects.filter(changed_at__gt=moment).exists()
