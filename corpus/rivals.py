"""The stored documents of which something that an editor sends may be a new version."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet

from .addresses import page_key
from .cleaning import Cleaned
from .differences import loses_most
from .models import Document, Origin, State, Version
from .page import Page, stem_of

MOST = 5


@dataclass(frozen=True)
class Rival:
    document: Document
    why: str
    is_likely: bool
    """Replacing it is what the editor most likely means."""


def at_the_address(page: Page, cleaned: Cleaned) -> list[Rival]:
    if not page.url:
        return []
    starters = Document.objects.filter(origin=Origin.STARTER, state=State.LIVE).values_list("pk", "url")
    there = Q(key=page.key) | Q(key__startswith=f"{page.key}#", url=page.url)
    there |= Q(pk__in=[pk for pk, url in starters if page_key(url) == page.key])

    def is_whole(old: Document) -> bool:
        is_about_a_part = "#" in page.url and old.url != page.url
        return old.origin == Origin.STARTER or not (is_about_a_part or loses_most(old.text, cleaned.text))

    found = sorted(_candidates().filter(there)[:MOST], key=lambda old: old.key != page.key)
    return [Rival(old, "It has the same address.", is_whole(old)) for old in found]


def find(page: Page, cleaned: Cleaned, besides: set[int], among: QuerySet[Document] | None) -> list[Rival]:
    """The closest first. A title alone counts only where nothing else does."""

    def matching(why: str, is_likely: bool, **condition: object) -> list[Rival]:
        found = _candidates(among).filter(**condition).order_by("pk")[:MOST]
        return [Rival(old, why, is_likely) for old in found if old.pk not in besides]

    rivals = at_the_address(page, cleaned)
    if stem := stem_of(page.name):
        why = "It has the same file name."
        rivals += matching(why, True, stem=stem, name__iexact=page.name) or matching(why, True, stem=stem)
    had_it = Version.objects.filter(text_hash=cleaned.text_hash).values("change__document")
    rivals += matching("This was an earlier version of it.", False, pk__in=had_it)
    rivals = rivals or matching(
        "It has the same title.", not page.name, origin=Origin.UPLOAD, title__iexact=cleaned.title
    )
    # Of identical ones, replacing one ends the others.
    distinct: dict[str, Rival] = {}
    for rival in rivals:
        distinct.setdefault(rival.document.text_hash, rival)
    return list(distinct.values())


def _candidates(among: QuerySet[Document] | None = None) -> QuerySet[Document]:
    documents = Document.objects.all() if among is None else among
    return documents.exclude(state=State.DELETED).filter(replaced_by=None).defer("source", "links")
