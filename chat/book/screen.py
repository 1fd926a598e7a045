"""The editors' screen: the book by office, the most asked first."""

from collections import Counter
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from campus.models import Profile
from chat.models import CuratedAnswer
from chat.rendering import links_in, render
from chat.standards.focus import focus_on
from corpus.admin.changes import record
from corpus.admin.screens import needs, screen
from corpus.language.words import terms
from corpus.locks import exclusively
from corpus.models import Chunk
from corpus.search import search

from . import changes, deciding, finding
from .entries import GOOD, Entry, State, entries, entry, times_asked
from .forms import OFFICES
from .review import review

PAGE = 30
BOOK = "admin:chat_curatedanswer_changelist"
COLOURS = {
    **dict.fromkeys(GOOD, "success"),
    State.HELD: "danger",
    State.DISAGREE: "warning",
    State.UNSURE: "warning",
}


@needs("chat.view_curatedanswer")
def book(request: Any) -> HttpResponse:
    office, state, wanted = (
        request.GET.get("office"),
        request.GET.get("state"),
        set(terms(request.GET.get("q", ""))),
    )
    every = [one for one in entries(Profile.current().now().date()) if request.reach.has_kind(one.office)]
    asked = times_asked()
    for one in every:
        if one.curated:
            review(one.curated)
    found = [one for one in every if office in (None, "", one.office or "general") and _holds(one, wanted)]
    counts = Counter(one.state for one in found)
    listed = sorted(
        (one for one in found if state in (None, "", one.state)),
        key=lambda one: (one.state != State.HELD, -asked[one.key], State.values.index(one.state)),
    )
    page = Paginator(listed, PAGE).get_page(request.GET.get("page"))
    context = {
        "page": page,
        "rows": [
            _row(one) | {"asked": asked[one.key], "next": after.key}
            for one, after in zip(page, [*page[1:], *page[-1:]], strict=True)
        ],
        "total": len(found),
        "answered": sum(counts[good] for good in GOOD),
        "states": [(each, counts[each]) for each in State if counts[each]],
        "offices": sorted(
            ((kind or "general", name) for kind, name in OFFICES.items()), key=lambda pair: pair[1]
        ),
        "is_asleep": changes.is_asleep(),
    }
    return screen(request, "chat/book", "Answer book", context)


def _holds(one: Entry, wanted: set[str]) -> bool:
    standard, curated = one.standard, one.curated
    texts = [standard.asks, *standard.terms, *standard.wordings] if standard else []
    texts += [*curated.questions, curated.answer, curated.owner] if curated else []
    return not wanted or wanted <= set(terms(" ".join(texts)))


def _shown(offer: deciding.Offer) -> dict[str, Any]:
    return {"html": render(offer[0], links=links_in(offer[0])), "urls": offer[1]}


def _row(one: Entry) -> dict[str, Any]:
    curated, is_offered = one.curated, one.state not in (State.APPROVED, State.OFF)
    return {
        "entry": one,
        "office": OFFICES[one.office],
        "colour": COLOURS.get(one.state, ""),
        "answer": curated and curated.answer and _shown((curated.answer, curated.source_urls.split())),
        "has_changed": curated and curated.checked_hashes != curated.source_hashes,
        "offers": list(map(_shown, deciding.offers(one))) if is_offered else [],
        "seen": deciding.as_seen(one),
    }


def _entry(request: Any, key: str) -> Entry:
    found = entry(key, Profile.current().now().date())
    if not (found and request.reach.has_kind(found.office)):
        raise Http404
    if found.curated:
        review(found.curated)
    return found


@needs("chat.change_curatedanswer")
def passages(request: HttpRequest, key: str) -> HttpResponse:
    one = _entry(request, key)
    query = request.GET.get("find", "").replace("\0", "").strip()[:2000]
    hits = search(query or one.question, focus=focus_on(query or one.question)).hits
    chunks = (Chunk.objects.filter(document=hit.document_id, position=hit.position).first() for hit in hits)
    rows = [
        {"hit": hit, "chunk": chunk.pk, **_shown(deciding.offer_of(chunk.text, hit.url))}
        for hit, chunk in zip(hits, chunks, strict=True)
        if chunk
    ]
    context = {"entry": one, "rows": rows, "query": query, "seen": deciding.as_seen(one)}
    return screen(request, "chat/passages", "Pick a passage", context)


@require_POST
@needs("chat.change_curatedanswer")
def decide(request: HttpRequest, key: str) -> HttpResponse:
    then = None  # a refusal stays at the top of the page, where its message is
    with exclusively(f"decide on {key}"), transaction.atomic():
        one = _entry(request, key)
        if request.POST.get("seen") != deciding.as_seen(one):
            messages.error(request, f"Nothing was saved: “{one.question}” changed after you opened the page.")
        elif done := _do(request, one, *request.POST.get("action", "").partition(":")[::2]):
            record(request, *done)
            messages.success(request, f"{done[0]} “{one.question}”")
            then = request.POST.get("then") or key
    return redirect(reverse(BOOK, query=request.GET, fragment=then))


def _do(request: HttpRequest, one: Entry, action: str, which: str) -> tuple[str, CuratedAnswer] | None:
    if action == "off":
        return "Switched off.", deciding.switch(one, off=True)
    profile, curated = Profile.current(), one.curated
    if curated and (twin := finding.twin_of(curated.questions, curated.pk, one.today, profile.names)):
        messages.error(request, f"“{twin.question}” is in use for the same question. Switch that off first.")
        return None
    if action == "on":
        return "Switched on.", deciding.switch(one, off=False)
    if action == "confirm" and curated:
        return "Reviewed.", deciding.confirm(curated)
    if offer := _offer(one, action, which):
        return "Approved.", deciding.approve(one, offer)
    messages.error(request, "Nothing was saved: that passage has changed. Look again.")
    return None


def _offer(one: Entry, action: str, which: str) -> deciding.Offer | None:
    if action == "approve":
        return {str(number): offer for number, offer in enumerate(deciding.offers(one))}.get(which)
    chunk = Chunk.objects.live().filter(pk=which).first() if which.isascii() and which.isdigit() else None
    return (
        deciding.offer_of(chunk.text, chunk.document.link_to(chunk.page))
        if chunk and action == "pick"
        else None
    )
