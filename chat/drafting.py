"""The worker's part of the answer book: drafts the entries that are due, the most asked first."""

import logging
import re
import time
from contextlib import suppress
from dataclasses import replace
from typing import Any

from django.conf import settings

from campus import tasks as campus_tasks
from campus.models import Profile
from corpus import tasks as corpus_tasks
from corpus.models import Revision

from . import answering, limits
from .answering.from_the_book import is_for_the_records
from .book import changes, entries, finding
from .book.review import review
from .models import CuratedAnswer, DailyUsage, Draft, Status
from .providers import ProviderError
from .providers.config import configured
from .quoting import quote_for
from .standards.standard import Standard, standards

logger = logging.getLogger(__name__)

LOCK = "draft the answer book"
# Drafting leaves at least half of each daily cap to students.
SHARE_OF_CAPS = 0.5
STATES = {Status.ANSWERED: Draft.State.ANSWERED, Status.UNSURE: Draft.State.UNSURE}
RELATIVE = re.compile(
    r"\b(?:today|tonight|tomorrow|yesterday|right now|passed|ago|days? (?:left|away)"
    r"|(?:this|next) (?:week|month))\b",
    re.IGNORECASE,
)


def pending() -> int:
    return changes.waiting() + CuratedAnswer.objects.filter(is_filed=False).count()


def work(seconds: float = float("inf")) -> bool:
    """True if it stopped only for lack of time. Content that is still changing is left to settle."""
    stop, profile = time.monotonic() + seconds, Profile.current()
    for curated in CuratedAnswer.objects.order_by("-reviewed_at"):
        review(curated)
        if not curated.is_filed:
            finding.file(curated, profile.now().date(), profile.names)
    if changes.catch_up() or corpus_tasks.pending() or campus_tasks.pending():
        return False
    asked, revision = entries.times_asked(), Revision.current().number
    due = Draft.objects.filter(due=True).values_list("key", flat=True)
    for key in sorted(due, key=lambda key: (key.startswith(changes.CARD), -asked[key], key)):
        if Revision.current().number != revision:
            return False
        if time.monotonic() > stop:
            return True
        Draft.objects.filter(key=key).update(**changes.BLANK | _drafted(key), revision=revision, due=False)
    return False


def _drafted(key: str) -> dict[str, Any]:
    try:
        return (
            _from_the_site(standards()[key]) if key in standards() else _tried(key.removeprefix(changes.CARD))
        )
    except Exception:  # one bad page must not stop the rest of the book
        logger.exception("“%s” could not be drafted", key)
        return {"state": Draft.State.UNSURE}


def _tried(question: str) -> dict[str, Any]:
    answer = answering.trial(question, paid=False)
    state = STATES.get(Status(answer.status), Draft.State.SILENT)
    return {
        "state": state,
        "documents": [passage.hit.document_id for passage in answer.retrieved if passage.hit],
    }


def _from_the_site(standard: Standard) -> dict[str, Any]:
    if is_for_the_records(standard.asks):
        return {"state": Draft.State.RECORDS, "documents": []}
    quotation = quote_for(standard)
    if any("cross_encoder" not in quote.hit.signals for quote in quotation.quotes):
        # Made without the reranker, it must not stand in for a search once that is back.
        return {
            "state": Draft.State.UNSURE,
            "documents": [quote.hit.document_id for quote in quotation.quotes],
        }
    quotes = [replace(quote, hit=replace(quote.hit, signals={})) for quote in quotation.quotes]
    state = STATES.get(Status(quotation.status), Draft.State.SILENT)
    draft: dict[str, Any] = {
        "state": Draft.State.DISAGREE if quotation.disagree else state,
        "quotation": entries.QUOTATION.dump_python(replace(quotation, quotes=quotes), mode="json"),
        "documents": [hit.document_id for quote in quotes for hit in (quote.hit, *quote.agreeing)],
    }
    if quotes and not quotation.disagree and (written := _written(standard)):
        draft |= written | {"documents": draft["documents"] + written["documents"]}
    return draft


def _has_budget() -> bool:
    used = DailyUsage.objects.filter(day=Profile.current().now().date()).first() or DailyUsage()
    within = used.dollars < SHARE_OF_CAPS * settings.LLM_DAILY_DOLLARS
    return limits.are_off() or (within and used.questions < SHARE_OF_CAPS * settings.LLM_DAILY_QUESTIONS)


def _written(standard: Standard) -> dict[str, Any] | None:
    """By the language model, if it rests on pages alone and will be as true tomorrow."""
    if not configured() or not _has_budget():
        return None
    with suppress(ProviderError):
        answer = answering.draft(standard.asks)
        pages = {passage.url: passage.hit.document_id for passage in answer.retrieved if passage.hit}
        cited = [pages.get(source["url"]) for source in answer.sources]
        is_whole = answer.status == Status.ANSWERED and not answer.withheld
        if is_whole and cited and all(cited) and not RELATIVE.search(answer.text):
            return {
                "state": Draft.State.ANSWERED,
                "text": answer.text,
                "sources": answer.sources,
                "documents": cited,
            }
    return None
