"""Retires the pages that a run found gone, and carries out an editor's decision on a large removal."""

from django.db import transaction

from corpus import lifecycle
from corpus.models import Document

from . import runs
from .models import Run, Scraper


def retire_leaving(scraper: Scraper) -> int:
    leaving = scraper.addresses.filter(leaving=True)
    count = lifecycle.retire(Document.objects.filter(pk__in=leaving.values("document")))
    leaving.update(leaving=False, retired=True)
    return count


@transaction.atomic
def decide(run: Run, editor: str, *, remove: bool) -> Run:
    """Settle a run that waits for an editor. Returns the run to look at next."""
    if not Run.objects.filter(pk=run.pk, status=Run.Status.REVIEW).update(status=Run.Status.FINISHED):
        return run
    following = run
    if not remove:
        run.scraper.addresses.filter(leaving=True).update(leaving=False)
        decision = f"{editor} chose to keep them."
    elif run.scraper.kind == Scraper.Kind.SITE:
        decision = f"{editor} agreed. Pages retired: {retire_leaving(run.scraper):,}."
    else:
        following = runs.start(run.scraper, editor, approved=True)
        decision = f"{editor} agreed, and the feed was read again."
    Run.objects.filter(pk=run.pk).update(summary=f"{run.summary} {decision}")
    runs.log(run.pk, decision)
    return following
