"""A page that a crawl has read is stored at once if that risks nothing, and otherwise proposed."""

from corpus import history
from corpus.models import Document, Origin, State
from corpus.preparing import Prepared
from corpus.writing import Writer, left_out
from scraper.models import Address, Proposal, Run, Verdict
from scraper.publishing import KEPT, note_stored

from . import doubts
from .reader import Finding

READ = "It is published when the run ends, if the run is sound."


def store_or_propose(
    address: Address, finding: Finding, prepared: Prepared, writer: Writer, run: Run
) -> bool:
    """Returns whether the page is in doubt."""
    page, cleaned, _ = prepared
    if refusal := left_out(prepared, Origin.SCRAPER):
        note_stored(address, refusal, {})
        return False
    address.warning, address.fingerprint = page.warning, finding.fingerprint
    known = Document.objects.filter(key=page.key).defer("source", "links").first()
    stored = known if known and known.state in (State.LIVE, State.HIDDEN) else None
    is_same = known and known.text_hash == cleaned.text_hash and (stored or known.replaced_by_id)
    # A first crawl has nothing to lose, and its pages should answer as they arrive.
    if is_same or (not stored and run.is_first):
        note_stored(address, writer.write(prepared, Origin.SCRAPER), finding.validators)
        return False

    address.document, address.validators = stored, {}
    if stored and _was_turned_down(address, stored, cleaned.text_hash):
        address.verdict, address.reason, address.declined = Verdict.KEPT, KEPT, cleaned.text_hash
        return True
    proposal = Proposal(address=address, run=run, validators=finding.validators, text_hash=cleaned.text_hash)
    proposal.page = page
    proposal.likenesses = doubts.likenesses(stored.text if stored else "", cleaned.text)
    proposal.doubt = doubts.about_page(stored, cleaned) if stored else ""
    proposal.save()
    address.verdict, address.reason = Verdict.READ, READ
    return bool(proposal.doubt)


def _was_turned_down(address: Address, stored: Document, text_hash: str) -> bool:
    """An editor has declined this very text, or has uploaded something in its place."""
    replaced = history.versions_of(stored).filter(text_hash=text_hash)
    return address.declined == text_hash or (stored.origin == Origin.UPLOAD and replaced.exists())
