"""What an editor does to an entry."""

import zlib

from django.utils import timezone

from campus.models import Office, Profile
from chat.models import CuratedAnswer
from chat.rendering import without_citations
from corpus.language.periods import Period
from corpus.markup import CITATION, IMAGE

from .entries import Entry
from .review import review

Offer = tuple[str, list[str]]
"""An answer's Markdown, and its source addresses."""


def offers(entry: Entry) -> list[Offer]:
    """What the draft has for an editor to approve."""
    if entry.draft and entry.draft.text:
        urls = dict.fromkeys(source["url"] for source in entry.draft.sources)
        return [(without_citations(entry.draft.text), list(urls))]
    quotes = entry.quotation.quotes if entry.quotation else []
    return [offer_of(quote.markdown, quote.hit.url, quote.scope.period) for quote in quotes]


def offer_of(markdown: str, url: str, period: Period | None = None) -> Offer:
    """A figure that is for one year must say so."""
    text = CITATION.sub(r"(\1)", IMAGE.sub("", markdown)).strip()
    return f"**{period.label}**\n\n{text}" if period and period.label not in text else text, [url]


def as_seen(entry: Entry) -> str:
    """Differs once the entry is no longer what a page showed."""
    decided = entry.curated and (
        entry.curated.reviewed_at.timestamp(),
        entry.curated.off,
        entry.curated.problem,
    )
    return str(zlib.crc32(repr((decided, offers(entry))).encode()))


def owner_of(entry: Entry) -> str:
    if entry.curated and entry.curated.owner:
        return entry.curated.owner
    office = Office.objects.in_use().filter(kind=entry.office).first() if entry.office else None
    return office.name if office else Profile.current().name


def approve(entry: Entry, offer: Offer) -> CuratedAnswer:
    curated = entry.curated or CuratedAnswer(standard=entry.key, is_filed=True)
    curated.owner_is_public |= not curated.owner
    curated.owner, curated.off, curated.expires_on = owner_of(entry), False, None
    curated.answer, curated.source_urls = offer[0], "\n".join(offer[1])
    return confirm(curated)


def confirm(curated: CuratedAnswer) -> CuratedAnswer:
    """It is right as it stands, whatever its sources now say."""
    curated.save()
    review(curated)
    return curated


def switch(entry: Entry, *, off: bool) -> CuratedAnswer:
    """This is no review: an answer that is held stays so."""
    curated = entry.curated or CuratedAnswer.objects.create(standard=entry.key, is_filed=True)
    row = CuratedAnswer.objects.filter(pk=curated.pk)
    if off or curated.answer:
        row.update(off=off, reviewed_at=timezone.now())
    else:
        row.delete()
    return curated
