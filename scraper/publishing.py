"""Stores what a crawl has read, and notes on each address how that ended."""

from collections.abc import Iterable

from corpus import lifecycle, readers
from corpus.ingest import prepared_for
from corpus.models import Origin
from corpus.outcomes import Outcome, Result
from corpus.writing import Writer

from .models import Address, Proposal, Verdict

STORED = {
    Outcome.ADDED: (Verdict.ADDED, "It is new."),
    Outcome.CHANGED: (Verdict.CHANGED, "Its text changed."),
    Outcome.UNCHANGED: (Verdict.UNCHANGED, "Its text is the same."),
    Outcome.DUPLICATE: (Verdict.DUPLICATE, ""),
}
KEPT = "An editor chose to keep the stored text. The crawl asks again when the page changes."


def note_stored(address: Address, result: Result, validators: dict[str, str]) -> None:
    address.verdict, reason = STORED.get(result.outcome, (Verdict.UNREADABLE, ""))
    address.reason = f"{reason} {result.reason}".strip()
    if result.document_id:
        address.document_id, address.declined = result.document_id, ""
        address.validators, address.reader_version = validators, readers.VERSION


def publish(proposals: Iterable[Proposal], writer: Writer, *, approved: bool = False) -> list[Address]:
    """Only an editor's approval lets a page replace an upload."""
    addresses = []
    for proposal in proposals:
        address, prepared = proposal.address, prepared_for(proposal.page, Origin.SCRAPER)
        document = writer.holder_of(prepared.page.key, Origin.SCRAPER) if approved else None
        if document:
            result = writer.put(document, prepared, Origin.SCRAPER)
        else:
            result = writer.write(prepared, Origin.SCRAPER)
        note_stored(address, result, proposal.validators)
        address.save()
        proposal.delete()
        addresses.append(address)
    if addresses:
        lifecycle.retire_starter_pages(writer.by)
    return addresses


def decline(proposals: Iterable[Proposal]) -> None:
    """The same text is not asked about twice, unless it came with an outage, which the next run must see."""
    for proposal in proposals:
        declined = "" if proposal.is_widespread else proposal.text_hash
        Address.objects.filter(pk=proposal.pk).update(verdict=Verdict.KEPT, reason=KEPT, declined=declined)
        proposal.delete()
