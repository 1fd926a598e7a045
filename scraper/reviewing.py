"""An editor's say on a run: accepting or declining what waits, and undoing what it did."""

from django.db import transaction

from corpus import history
from corpus.models import Author
from corpus.writing import Writer

from . import publishing, retiring, runs
from .models import Run, Scraper
from .schedules import next_time


@transaction.atomic
def decide(run: Run, editor: str, *, accept: bool, address: int | None = None) -> Run:
    """Settle all that waits in a run, or one address of it. Returns the run to look at next."""
    writer = Writer(Author(f"{editor}, reviewing {run.author.name}", run.author.batch))
    if not Run.objects.select_for_update().filter(pk=run.pk, status=Run.Status.REVIEW):
        return run
    chosen = {"pk": address} if address else {}
    proposals, leaving = run.proposals.filter(**chosen), run.leaving.filter(**chosen)
    following = run
    if not accept:
        publishing.decline(proposals.defer("page_fields"))
        leaving.update(leaving=False)
        decision = f"{editor} chose to keep what was stored."
    elif run.scraper.kind == Scraper.Kind.SITE:
        published = len(publishing.publish(proposals.iterator(50), writer, approved=True))
        retired = retiring.retire(leaving, writer.by)
        decision = f"{editor} agreed. Pages published: {published:,}. Pages retired: {retired:,}."
    else:
        following = runs.start(run.scraper, editor, approved=True)
        decision = f"{editor} agreed, and the feed was read again."
    runs.log(run.pk, decision)
    if not run.proposals.exists() and not run.leaving.exists():
        _close(run, Run.Status.FINISHED, f"{editor} decided on the last of them." if address else decision)
        if not run.scraper.paused:  # no early retry is needed now
            Scraper.objects.filter(pk=run.scraper_id).update(
                next_run_at=next_time(run.scraper.schedule, run.scraper.cron)
            )
    return following


@transaction.atomic
def undo(run: Run, editor: str) -> str:
    """Returns what was done, for the editor."""
    Writer()  # first, as everywhere, so that two editors at once take turns
    run = Run.objects.select_for_update().get(pk=run.pk)
    if run.is_open or run.status == Run.Status.UNDONE:
        raise runs.CannotRunError("This run is still under way, or has been undone already.")
    undone, left = history.undo(run.author.batch, Author(editor))
    run.proposals.all().delete()
    run.leaving.update(leaving=False)
    said = f"{editor} undid this run. Changes undone: {undone:,}."
    said += f" Left as they are, since the page has changed again: {left:,}." if left else ""
    runs.log(run.pk, said)
    _close(run, Run.Status.UNDONE, said)
    return said


def _close(run: Run, status: Run.Status, said: str) -> None:
    Run.objects.filter(pk=run.pk).update(status=status, summary=f"{run.summary} {said}")
