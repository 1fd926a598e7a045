"""Takes pages out of answers: those that a run found gone, and those that an editor excludes."""

from django.db import transaction
from django.db.models import QuerySet

from corpus import lifecycle
from corpus.models import Author, Document, State

from .models import Address, Scraper, Verdict
from .models.addresses import FOUND


def retire(addresses: QuerySet[Address], by: Author) -> int:
    ids = list(addresses.values_list("pk", flat=True))  # retiring them may change what the query matches
    chosen = Address.objects.filter(pk__in=ids)
    count = lifecycle.retire(Document.objects.filter(pk__in=chosen.values("document")), by)
    chosen.update(leaving=False, retired=True)
    return count


def found_by_others(scraper: Scraper) -> QuerySet:
    others = Address.objects.exclude(scraper=scraper).filter(verdict__in=FOUND, misses=0)
    return others.exclude(document=None).values("document")


@transaction.atomic
def apply_patterns(scraper: Scraper, by: Author) -> tuple[int, int]:
    """Retire what the patterns now leave out, and restore what they let in again. Returns both counts."""
    scope = scraper.scope
    addresses = Address.objects.filter(scraper=scraper)
    ours = addresses.answering().filter(retired=False).exclude(document__in=found_by_others(scraper))
    retired = 0
    objections: dict[str, list[int]] = {}
    for pk, url in ours.values_list("pk", "url"):
        # A mistyped start URL must not empty the corpus, so only the patterns count.
        if scope.has_host_of(url) and (objection := scope.objection(url)):
            objections.setdefault(objection, []).append(pk)
    for objection, ids in objections.items():
        addresses.filter(pk__in=ids).update(excluded=True, verdict=Verdict.OUT_OF_SCOPE, reason=objection)
        retired += retire(addresses.filter(pk__in=ids), by)

    excluded = addresses.filter(excluded=True).values_list("pk", "url")
    back = addresses.filter(pk__in=[pk for pk, url in excluded if not scope.objection(url)])
    back.update(excluded=False, retired=False, verdict=Verdict.UNCHANGED, reason="It is in scope again.")
    documents = Document.objects.filter(pk__in=back.values("document"), state=State.RETIRED, replaced_by=None)
    return retired, lifecycle.restore(documents, by)
