"""Why a URL is, or is not, in the index, and what would change that."""

from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import Q
from django.urls import reverse
from django.utils.http import urlencode

from corpus import sections
from corpus.addresses import page_key
from corpus.models import Document, State

from .models import Address, Run, Scraper, Verdict

NOT_FOR_CRAWLERS = "Ask the site's owner to let crawlers index it, or paste its text"
PASTE_FOR: dict[str, str] = {
    Verdict.ROBOTS: NOT_FOR_CRAWLERS,
    Verdict.NOINDEX: NOT_FOR_CRAWLERS,
    Verdict.LOGIN: "If any student may read it, paste its text",
    Verdict.JAVASCRIPT: "Paste its text",
    Verdict.UNREADABLE: "Paste its text",
    Verdict.REFUSED: "Paste its text",
}


class Remedy(NamedTuple):
    text: str
    url: str


@dataclass(frozen=True)
class Cause:
    """What one scraper found, or why it has not."""

    scraper: Scraper
    address: Address | None
    reason: str
    remedies: list[Remedy] = field(default_factory=list)


@dataclass(frozen=True)
class Explanation:
    headline: str
    document: Document | None
    remedies: list[Remedy]
    causes: list[Cause]


def explain(url: str) -> Explanation:
    key = page_key(url)
    documents = Document.objects.filter(Q(key=key) | Q(key__startswith=f"{key}#"))
    document = documents.defer("source", "text", "links").order_by("key").first()
    causes = []
    for scraper in Scraper.objects.filter(kind=Scraper.Kind.SITE):
        address = scraper.addresses.filter(key=key).first()
        if address or scraper.scope.has_host_of(url):
            causes.append(_cause(scraper, address, url))
    if not document:
        headline = "It is not indexed." if causes else "It is not indexed, and no scraper covers its site."
        return Explanation(headline, None, [] if causes else [_fetch(url)], causes)
    headline, remedies = _standing(document)
    if document.key == key and (document.state != State.RETIRED or document.replaced_by_id):
        # No crawl changes what an editor did, and an indexed page needs no other way in.
        causes = [each if _waits(each) else Cause(each.scraper, each.address, each.reason) for each in causes]
    elif document.state == State.LIVE:
        headline = "The page is not indexed, but an editor's text that cites it is."
    return Explanation(headline, document, remedies, causes)


def paste_remedy(url: str, verdict: str | None) -> list[Remedy]:
    link = f"{reverse('admin:corpus_document_add')}?{urlencode({'way': 'paste', 'url': url})}"
    return [Remedy(PASTE_FOR[verdict], link)] if verdict in PASTE_FOR else []


def _standing(document: Document) -> tuple[str, list[Remedy]]:
    page = reverse("admin:corpus_document_change", args=[document.pk])
    if document.state == State.LIVE:
        if document.copy_of:
            return f"It is indexed as a copy of {document.copy_of.link}, which answers cite in its place.", []
        return (
            "It is indexed, with the text that an editor chose." if document.is_editors else "It is indexed.",
            [],
        )
    if document.hidden_by_rule and (rules := sections.rules_hiding(document.url)):
        link = f"{reverse('admin:corpus_prefix')}?{urlencode({'prefix': rules[0].prefix})}"
        return f"It is not indexed, because a rule hides all of {rules[0].prefix}.", [
            Remedy("Stop hiding that section", link),
            Remedy("Restore this page alone", page),
        ]
    if document.replaced_by_id:
        link = reverse("admin:corpus_document_change", args=[document.replaced_by_id])
        return "It is not indexed, because a newer version replaced its text.", [Remedy("Open that", link)]
    if document.state == State.RETIRED:
        return "It is not indexed any more: it was retired.", [Remedy("Restore the last text read", page)]
    verb = "hid" if document.state == State.HIDDEN else "deleted"
    return f"It is not indexed, because an editor {verb} it.", [Remedy("Restore it", page)]


def _cause(scraper: Scraper, address: Address | None, url: str) -> Cause:
    """The settings as they are now come first, since they may have changed since the last run."""
    settings = reverse("admin:scraper_scraper_change", args=[scraper.pk])
    run_again = Remedy("Turn the scraper on and run it" if scraper.paused else "Run the scraper", settings)
    if objection := scraper.scope.objection(url):
        change = [Remedy("Change the scraper's patterns", settings)] if "pattern" in objection else []
        return Cause(scraper, None, objection, change or [_fetch(url)])
    if not address or address.verdict == Verdict.WAITING:
        reason, remedies = _not_reached(scraper, run_again, Remedy("Raise the page budget", settings))
        return Cause(scraper, None, reason, [*remedies, _fetch(url)])

    return Cause(scraper, address, *_outcome(address, url, settings, run_again))


def _outcome(address: Address, url: str, settings: str, run_again: Remedy) -> tuple[str, list[Remedy]]:
    reason, verdict = address.reason + _absence(address), address.verdict
    if verdict in (Verdict.READ, Verdict.HELD):
        if Run.objects.filter(pk=address.met_in, status__in=(Run.Status.RUNNING, Run.Status.REVIEW)).exists():
            return reason, [
                Remedy("Open the run", reverse("admin:scraper_run_change", args=[address.met_in]))
            ]
        return "It was read, but the run was stopped before it published the page.", [run_again]
    if verdict == Verdict.OUT_OF_SCOPE and "pattern" in reason:
        return "The last run left it out, but the patterns now let it in.", [run_again]
    target = f"{reverse('admin:scraper_why')}?{urlencode({'url': address.points_to})}"
    instead = [Remedy("Answers use that address instead. See whether it is indexed", target)]
    remedies: dict[str, list[Remedy]] = {
        Verdict.LOGIN: [Remedy("Give the scraper a credential", settings), *paste_remedy(url, verdict)],
        Verdict.REDIRECT: instead if address.points_to else [],
        Verdict.CANONICAL: instead,
        Verdict.OVER_BUDGET: [Remedy("Raise the page budget", settings), _fetch(url)],
        Verdict.FAILED: [run_again],
        Verdict.GONE: [],
        Verdict.SOFT_404: [],
        Verdict.SITEMAP: [],
    }
    return reason, remedies.get(verdict, paste_remedy(url, verdict) or [_fetch(url)])


def _not_reached(scraper: Scraper, run_again: Remedy, raise_budget: Remedy) -> tuple[str, list[Remedy]]:
    if not (run := scraper.runs.first()):
        return "The scraper has not run yet.", [run_again]
    if run.is_open:
        return "A run is under way, and has not reached it.", []
    if run.status in (Run.Status.CANCELLED, Run.Status.FAILED, Run.Status.LOCKED_OUT):
        ended = "was cancelled" if run.status == Run.Status.CANCELLED else "failed"
        return f"The last run {ended} before it reached this page.", [run_again]
    if scraper.addresses.filter(met_in=run.pk, verdict=Verdict.OVER_BUDGET).exists():
        return "The page budget ran out before the scraper read any page that links to it.", [raise_budget]
    return "No page or sitemap that the scraper has read links to it.", []


def _waits(cause: Cause) -> bool:
    return bool(cause.address and cause.address.verdict in (Verdict.HELD, Verdict.KEPT))


def _fetch(url: str) -> Remedy:
    return Remedy("Add it by URL", f"{reverse('admin:scraper_add_url')}?{urlencode({'url': url})}")


def _absence(address: Address) -> str:
    if not address.misses:
        return ""
    return f" Complete runs in a row that did not find it as a linked page: {address.misses}."
