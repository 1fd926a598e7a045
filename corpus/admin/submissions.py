"""The page that follows "Add content": how each file ended, and which of them wait for a choice."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.admin.models import ADDITION, CHANGE
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from corpus import differences, submissions
from corpus.files import Item
from corpus.ingest import prepared_for
from corpus.models import Document, Origin, State, Submission, WaitingPage
from corpus.outcomes import Outcome, Result
from corpus.page import Page
from corpus.readers import recognition
from corpus.rivals import Rival

from .changes import record
from .screens import needs, screen, within_reach

ROWS_SHOWN = 300
QUESTIONS_SHOWN = 50
OUTCOME_COLOURS = {Outcome.ADDED: "success", Outcome.CHANGED: "success", Outcome.FAILED: "danger"}
DOCUMENT_AND_VERSION = re.compile(r"(\d{1,18})v(\d{1,9})")


@dataclass(frozen=True)
class Row:
    result: Result
    document: Document | None

    @property
    def colour(self) -> str:
        colour = OUTCOME_COLOURS.get(self.result.outcome, "")
        return "warning" if colour == "success" and self.result.reason else colour

    @property
    def urgency(self) -> tuple[bool, bool, bool]:
        """Sorts what needs the editor's attention first."""
        return self.result.outcome != Outcome.FAILED, self.searchable, self.colour != "warning"

    @property
    def searchable(self) -> bool:
        if self.document is None or self.document.state != State.LIVE:
            return False
        return not (self.document.unread_pictures and recognition.is_installed())


@dataclass(frozen=True)
class Option:
    value: str
    rival: Rival
    difference: str


@dataclass(frozen=True)
class Question:
    waiting: WaitingPage
    options: list[Option]

    @property
    def every(self) -> str:
        return ",".join(option.value for option in self.options)

    @property
    def suggested(self) -> str:
        likely = [option.value for option in self.options if option.rival.is_likely]
        return likely[0] if likely else "add"


def submit(
    request: HttpRequest, items: Iterable[Item], origin: Origin, old: Document | None = None
) -> HttpResponse:
    own = (_if_theirs(request, item) for item in items)
    submission = submissions.receive(own, request.user.get_username(), origin, old, _replaceable(request))
    _record(request, _rows(submission.results))
    return redirect("admin:corpus_submission", submission.pk)


def _if_theirs(request: Any, item: Item) -> Item:
    if isinstance(item, Page) and item.url and not request.reach.covers(item.url):
        return Result(item.label, Outcome.FAILED, "Its address is not among your office's pages.")
    return item


def _replaceable(request: HttpRequest) -> QuerySet[Document]:
    return within_reach(request, Document.objects.all())


@needs("corpus.add_document")
def submission_page(request: HttpRequest, pk: UUID) -> HttpResponse:
    submission = get_object_or_404(Submission, pk=pk)
    waiting = submission.waiting.order_by("pk")
    if request.method == "POST":
        for each in waiting[:QUESTIONS_SHOWN].iterator(1):
            if choice := request.POST.get(f"page-{each.pk}"):
                _decide(request, each, choice)
        return redirect(request.path)
    rows = _rows(submission.results)
    context = {
        "questions": [
            _question(request, each, Origin(submission.origin)) for each in waiting[:QUESTIONS_SHOWN]
        ],
        "waiting": waiting.count(),
        "rows": sorted(rows, key=lambda row: row.urgency)[:ROWS_SHOWN],
        "total": len(rows),
        "searchable": sum(row.searchable for row in rows),
    }
    return screen(request, "corpus/submission", "Add content", context)


def _question(request: HttpRequest, waiting: WaitingPage, origin: Origin) -> Question:
    page, cleaned, _ = prepared_for(waiting.page, origin)
    options = [
        Option(
            f"{rival.document.pk}v{rival.document.version}",
            rival,
            differences.as_html(rival.document.text, cleaned.text),
        )
        for rival in submissions.sort_out(
            page, cleaned, origin, waiting.document, among=_replaceable(request)
        )[1]
    ]
    return Question(waiting, options)


def _decide(request: HttpRequest, waiting: WaitingPage, choice: str) -> None:
    replacing = {int(pk): int(version) for pk, version in DOCUMENT_AND_VERSION.findall(choice)}
    if (replacing or waiting.document_id) and not request.user.has_perm("corpus.change_document"):
        raise PermissionDenied
    if Document.objects.filter(pk__in=replacing).exclude(pk__in=_replaceable(request)).exists():
        raise PermissionDenied
    try:
        result = submissions.decide(
            waiting, request.user.get_username(), None if choice == "drop" else replacing
        )
    except submissions.StaleError:
        messages.warning(request, f"What {waiting} would replace has changed meanwhile. Look at it again.")
        return
    if result:
        _record(request, [Row(result, Document.objects.filter(pk=result.document_id or 0).first())])


def _rows(stored: list[dict]) -> list[Row]:
    results = [Result(**fields) for fields in stored]
    ids = [result.document_id for result in results if result.document_id]
    documents = Document.objects.filter(pk__in=ids).only("title", "state", "unread_pictures").in_bulk()
    return [Row(result, documents.get(result.document_id)) for result in results]


def _record(request: HttpRequest, rows: list[Row]) -> None:
    for row in rows:
        if row.document and row.result.outcome == Outcome.CHANGED:
            record(request, f"Added a new version: {row.result.name}.", row.document, CHANGE)
        elif row.document and row.result.outcome != Outcome.UNCHANGED:
            record(request, f"Added {row.result.name}.", row.document, ADDITION)
