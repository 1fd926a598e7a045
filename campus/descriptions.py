"""Keeps a searchable page for each imported course and programme. Extracted ones are pages already."""

import time
from collections import defaultdict
from collections.abc import Collection, Iterator

from corpus import lifecycle
from corpus.boilerplate import Boilerplate
from corpus.ingest import BATCH, store
from corpus.locks import exclusively, if_free
from corpus.markup import tidy
from corpus.models import Document, Origin
from corpus.page import Page
from corpus.preparing import prepare

from .models import Course, Program, Source, StaleDescriptions

LOCK = "descriptions"
DESCRIBED: dict[str, type[Course] | type[Program]] = {model.kind: model for model in (Course, Program)}


def key_of(record: Course | Program) -> str:
    """The `Document.key` of the record's page: `campus:courses/CSE 30`."""
    return f"{Origin.CAMPUS}:{record.kind}/{record.group}"


def mark_stale(kinds: Collection[str]) -> None:
    """Call it in the transaction that changes the records."""
    StaleDescriptions.objects.bulk_create(StaleDescriptions(kind=kind) for kind in DESCRIBED if kind in kinds)


def catch_up(seconds: float = 0) -> bool:
    """Write one batch of pages, and more for this long. False if some are left for another call."""
    deadline = time.monotonic() + seconds
    with if_free(LOCK) as ours:
        return not ours or all(time.monotonic() < deadline for _ in _batches())


def finish() -> None:
    with exclusively(LOCK):
        for _ in _batches():
            pass


def _batches() -> Iterator[None]:
    """Does the work, pausing between batches."""
    marks = dict(StaleDescriptions.objects.values_list("pk", "kind"))
    for kind in set(marks.values()):
        outdated, orphans = _compare(DESCRIBED[kind])
        if orphans:
            lifecycle.delete(Document.objects.filter(key__in=orphans))
        for start in range(0, len(outdated), BATCH):
            if start:
                yield
            store([prepare(page, Boilerplate()) for page in outdated[start : start + BATCH]], Origin.CAMPUS)
    # A change made meanwhile has a mark of its own, which stays.
    StaleDescriptions.objects.filter(pk__in=marks).delete()


def _compare(model: type[Course] | type[Program]) -> tuple[list[Page], list[str]]:
    """The pages to write, and the keys of those whose record has gone."""
    documents = Document.objects.filter(key__startswith=f"{Origin.CAMPUS}:{model.kind}/")
    stored = {key: rest for key, *rest in documents.values_list("key", "source", "url")}
    groups: dict[str, list] = defaultdict(list)
    # Nothing is taken from pages, so that hiding one leaves none of its words here.
    for row in model.objects.live().exclude(source__kind=Source.Kind.PAGE):
        groups[row.group].append(row)
    outdated = []
    for rows in groups.values():
        record = model.merge(sorted(rows, key=model.precedence))
        key, markdown = key_of(record), tidy(_markdown(record))
        if stored.pop(key, None) != [markdown, record.link]:
            outdated.append(Page(markdown, record.link, title=str(record), name=key.partition(":")[2]))
    return outdated, list(stored)


def _markdown(record: Course | Program) -> str:
    details = {"Units": record.units, "Department": record.department}
    if isinstance(record, Course):
        details |= {"Prerequisites": record.prerequisites, "Corequisites": record.corequisites}
    else:
        details |= {
            "Required courses": ", ".join(record.required_courses),
            "Requirements": record.requirements,
        }
    lines = [f"{label}: {value}" for label, value in details.items() if value]
    return "\n\n".join(filter(None, [f"# {record}", record.description, *lines]))
