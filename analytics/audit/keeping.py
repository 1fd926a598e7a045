"""Brings the stored findings in line with those just found, and keeps what editors have decided."""

from collections import Counter
from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from campus.models import AuditFinding, Office
from corpus.addresses import folders_above, page_key
from corpus.language.words import is_within
from corpus.markup import plain
from corpus.models import Unit
from corpus.scope import Speakers

from . import pages
from .traffic import Traffic

State = AuditFinding.State
CLOSED_KEPT_FOR = timedelta(days=90)
AN_OFFICES_PAGE = 1
FOUND = ["subject", "person", "excerpts", "urls", "office_id", "unit", "met", "prominence"]
DECIDED = ["state", "right", "found_at", "closed_at"]


@transaction.atomic
def keep(kind: str, found: Iterable[AuditFinding], traffic: Traffic) -> None:
    found, offices = list(found), Offices()
    # Locked, so that an editor's decision comes wholly before this or after it.
    stored = AuditFinding.objects.filter(kind=kind).select_for_update().order_by("closed_at").in_bulk()
    by_mark = {mark: old.pk for old in stored.values() for mark in _marks(old)}
    changed = []
    for new in found:
        _place(new, offices, traffic)
        shared = Counter(by_mark[mark] for mark in _marks(new) if by_mark.get(mark) in stored)
        if not shared:
            new.save()
        elif _carry_over(stored.pop(shared.most_common(1)[0][0]), new):
            changed.append(new)
    AuditFinding.objects.bulk_update(changed, FOUND + DECIDED, batch_size=100)
    mended = [old.pk for old in stored.values() if not old.closed_at and not _is_still_wrong(old)]
    AuditFinding.objects.filter(pk__in=mended).update(closed_at=timezone.now())
    AuditFinding.objects.filter(closed_at__lt=timezone.now() - CLOSED_KEPT_FOR).delete()


@transaction.atomic
def recount(kind: str, traffic: Traffic) -> None:
    """For findings that have not changed, while students' questions and the offices may have."""
    findings = AuditFinding.objects.standing().filter(kind=kind).select_for_update()
    keep(kind, findings, traffic)


class Offices:
    def __init__(self) -> None:
        self.by_address = {key: office for office in Office.objects.in_use() for key in office.keys}
        self.speakers = Speakers(list(Unit.objects.all()))

    def owning(self, url: str) -> Office | None:
        return next(filter(None, map(self.by_address.get, folders_above(page_key(url))[::-1])), None)


def _place(finding: AuditFinding, offices: Offices, traffic: Traffic) -> None:
    """Its owner is that of the value with the fewest pages, which is the likeliest to need mending."""
    if not finding.excerpts:
        return
    finding.urls = list(dict.fromkeys(excerpt["url"] for excerpt in finding.excerpts))
    urls = [excerpt["url"] for side in sorted(finding.sides.values(), key=len) for excerpt in side]
    finding.office = next(filter(None, map(offices.owning, urls)), None)
    finding.unit = next(filter(None, (offices.speakers.on(page_key(url)).name for url in urls)), "")
    documents = {excerpt["document"] for excerpt in finding.excerpts}
    finding.met = sum(traffic.answers[pk] for pk in documents)
    finding.prominence = sum(traffic.drafts[pk] for pk in documents) + AN_OFFICES_PAGE * bool(finding.office)


def _marks(finding: AuditFinding) -> set[tuple]:
    """What it is known by from one audit to the next."""
    on_pages = {(each["document"], each["text"], each["key"]) for each in finding.excerpts}
    return on_pages or {(finding.subject, finding.gap)}


def _carry_over(old: AuditFinding, new: AuditFinding) -> bool:
    """Says whether the stored row must be written."""
    new.pk, new.state, new.right, new.found_at = old.pk, old.state, old.right, old.found_at
    if old.state == State.SETTLED:
        holds = old.right in new.sides and new.sides.keys() <= old.sides.keys()
    else:
        holds = {each["text"] for each in new.excerpts} <= {each["text"] for each in old.excerpts}
    if old.state != State.OPEN and not holds:
        new.state, new.right, new.found_at = State.OPEN, "", timezone.now()
    return any(getattr(old, name) != getattr(new, name) for name in FOUND + DECIDED)


def _is_still_wrong(finding: AuditFinding) -> bool:
    """A person's record is no longer in dispute once it is corrected, though a page still has it wrong."""
    if finding.state != State.SETTLED or not finding.person:
        return False
    wrong = [each for each in finding.excerpts if each["key"] != finding.right]
    texts = dict(
        pages.on_the_site().filter(pk__in=[each["document"] for each in wrong]).values_list("pk", "text")
    )
    return any(is_within(each["text"], plain(texts.get(each["document"], ""))) for each in wrong)
