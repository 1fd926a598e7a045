"""What the lists of documents and of passages share."""

import re

from django.contrib import messages
from django.contrib.humanize.templatetags.humanize import naturaltime
from django.db.models import Q
from django.http import HttpRequest
from django.template.defaultfilters import pluralize
from django.utils.html import format_html
from django.utils.text import Truncator, smart_split

from corpus.markup import plain
from corpus.models import Chunk, Document, Origin, State

MOST_MATCHES = 2000
ORIGIN_COLOURS = {
    Origin.CORPUS: "primary",
    Origin.SCRAPER: "info",
    Origin.UPLOAD: "success",
    Origin.STARTER: "warning",
}
ORIGIN_BADGES = {origin.label: colour for origin, colour in ORIGIN_COLOURS.items()}
STATE_BADGES = {
    State.LIVE.label: "success",
    State.HIDDEN.label: "danger",
    State.RETIRED.label: "warning",
    State.DELETED.label: "danger",
}


def search_words(search: str) -> list[str]:
    """Each word, or each phrase in quotation marks."""
    return [word for part in smart_split(search[:300]) if (word := part.strip('"'))]


def containing(words: list[str], *fields: str) -> Q:
    return Q(*(Q(*((f"{field}__icontains", word) for field in fields), _connector=Q.OR) for word in words))


def matching_chunks(request: HttpRequest, words: list[str], field: str) -> list[int]:
    """A field of the chunks that hold every word. Fetched once, since a list both counts and shows them."""
    found = list(
        Chunk.objects.filter(containing(words, "text", "section")).values_list(field, flat=True)[
            :MOST_MATCHES
        ]
    )
    if len(found) == MOST_MATCHES:
        messages.info(
            request, f"Only the first {MOST_MATCHES:,} matching passages were used. Add a word to narrow it."
        )
    return found


def title_and_address(document: Document) -> str:
    address = document.url or document.name
    return format_html(
        '<span class="row-title">{}</span><span class="row-address">{}</span>',
        Truncator(document.title).chars(90),
        Truncator(address).chars(110),
    )


def preview(markdown: str, around: str = "") -> str:
    text = " ".join(re.sub(r"^#+ |\|? *-{3,} *\|?", "", plain(markdown), flags=re.MULTILINE).split())
    start = max(text.lower().find(around.lower()) - 40, 0)
    return format_html(
        '<span class="row-preview">{}{}</span>', "…" * bool(start), Truncator(text[start:]).chars(130)
    )


def last_checked(document: Document) -> str:
    return re.sub(r",.* ago", " ago", str(naturaltime(document.checked_at)))


def pages(count: int) -> str:
    return f"{count:,} page{pluralize(count)}"
