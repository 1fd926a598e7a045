"""Keeps a searchable page for each imported course and programme. Extracted ones are pages already."""

from collections import defaultdict
from collections.abc import Collection

from corpus import lifecycle
from corpus.boilerplate import Boilerplate
from corpus.ingest import BATCH, store
from corpus.markup import tidy
from corpus.models import Document, Origin
from corpus.page import Page
from corpus.preparing import prepare

from .models import Course, Program, Source


def key_of(record: Course | Program) -> str:
    """The `Document.key` of the record's page: `campus:courses/CSE 30`."""
    return f"{Origin.CAMPUS}:{record.kind}/{record.group}"


def catch_up(kinds: Collection[str]) -> None:
    for model in (Course, Program):
        if model.kind in kinds:
            _catch_up(model)


def _catch_up(model: type[Course] | type[Program]) -> None:
    documents = Document.objects.filter(key__startswith=f"{Origin.CAMPUS}:{model.kind}/")
    stored = {key: rest for key, *rest in documents.values_list("key", "source", "url")}
    groups: dict[str, list] = defaultdict(list)
    # Nothing is taken from pages, so that hiding one leaves none of its words here.
    for row in model.objects.live().exclude(source__kind=Source.Kind.PAGE):
        groups[row.group].append(row)
    stale = []
    for rows in groups.values():
        record = model.merge(sorted(rows, key=model.precedence))
        key, markdown = key_of(record), tidy(_markdown(record))
        if stored.pop(key, None) != [markdown, record.link]:
            stale.append(Page(markdown, record.link, title=str(record), name=key.partition(":")[2]))
    # In short transactions, since no page can be written anywhere while one is open.
    for start in range(0, len(stale), BATCH):
        store([prepare(page, Boilerplate()) for page in stale[start : start + BATCH]], Origin.CAMPUS)
    if stored:
        lifecycle.delete(documents.filter(key__in=stored))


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
