"""Changes that look like an accident. They are told by their structure, since an outage has any wording."""

import hashlib
import re
from collections import defaultdict

from django.db.models import Count, QuerySet

from corpus.cleaning import Cleaned
from corpus.differences import loses_most
from corpus.markup import plain
from corpus.models import Document
from scraper.models import Address, Proposal, Role, Verdict

MANY_PAGES = 3
HEADING_LINE = re.compile(r"^#.*", re.MULTILINE)
# An error page may name the address that was asked for, the time, or a reference number.
PARTICULAR = re.compile(r"[\d/]")
EDITED = "An editor chose the text that answers now, and the site says something else."
FAILING = (Verdict.GONE, Verdict.SOFT_404, Verdict.FAILED, Verdict.LOGIN, Verdict.UNREADABLE)


def about_page(document: Document, cleaned: Cleaned) -> str:
    if document.is_editors:
        return EDITED
    old, new = plain(document.text), plain(cleaned.text)
    if loses_most(old, new):
        return f"It would lose most of its text: {len(old):,} characters would become {len(new):,}."
    if len(new) < 2 * len(old) and document.title != cleaned.title:
        had, has = (set(re.findall(r"\w{4,}", text.lower())) for text in (old, new))
        if 3 * len(had & has) < len(had):
            return "An unrelated text under another title would take its place."
    return ""


def likenesses(old: str, new: str) -> list[tuple[str, str]]:
    """For each way in which two pages can say the same: the hash of the stored text, and that of the new."""

    def hashes(text: str) -> list[str]:
        words = (HEADING_LINE.sub("", plain(text)).strip() or text).split()
        ways = (words, [word for word in words if not PARTICULAR.search(word)])
        return [hashlib.blake2b(" ".join(way).encode(), digest_size=8).hexdigest() for way in ways]

    return list(zip(hashes(old) if old else ["", ""], hashes(new), strict=True))


def mark_same_text(proposals: QuerySet[Proposal]) -> None:
    """Doubt the pages that differed and now say the same, with any new page that says so too."""
    groups: defaultdict[tuple[int, str], dict[int, str]] = defaultdict(dict)
    for pk, pairs in proposals.values_list("pk", "likenesses"):
        for way, (old, new) in enumerate(pairs):
            groups[way, new][pk] = old
    for group in groups.values():
        if len(set(group.values()) - {""}) >= MANY_PAGES:
            doubt = f"{len(group):,} different pages now have the same text."
            proposals.filter(pk__in=group).update(doubt=doubt, is_widespread=True)


def about_start(stored: QuerySet[Address]) -> str:
    """A start page that used to work, and now fails or is itself in doubt."""
    for start in stored.filter(role=Role.START):
        if start.verdict in FAILING:
            return f"The start page {start.url} no longer works. {start.reason}"
        if Proposal.objects.filter(address=start).exclude(doubt__in=("", EDITED)).exists():
            return f"The start page {start.url} is in doubt, so every change waits."
    return ""


def about_redirects(gone: QuerySet[Address], seeds: set[str]) -> str:
    """Sites send removed pages home. Many sent to one other place may be a section that is down."""
    elsewhere = gone.filter(verdict=Verdict.REDIRECT, points_to__contains="/").exclude(points_to__in=seeds)
    targets = elsewhere.values_list("points_to").annotate(pages=Count("pk")).filter(pages__gte=MANY_PAGES)
    return next((f"{pages:,} pages now redirect to {target}." for target, pages in targets), "")
