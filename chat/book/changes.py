"""Which drafts a change to the content could affect."""

import zlib
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from campus.models import Office
from chat.models import Category, Draft
from chat.providers.config import configured
from chat.quoting.statements import HITS, WEIGHTS
from chat.standards.standard import Standard, standards
from corpus.language.words import terms
from corpus.models import Chunk, Document, Origin, PrefixRule, Revision, Synonym, VectorSpace
from corpus.models.documents import CITING
from corpus.search import ranking

from . import entries

# With more changed pages than this, nearly every question is affected.
MOST_READ = 300
CARD = "card: "
BLANK: dict[str, Any] = {"quotation": None, "text": "", "sources": []}


def is_asleep() -> bool:
    """The starter summaries are few, and search reads them as quickly as a draft."""
    return Document.objects.exists() and not Document.objects.exclude(origin__in=CITING).exists()


def wanted() -> dict[str, int]:
    """The key of every draft, with a hash of what it depends on beside the pages."""
    config = configured()
    common = _hash(
        f"{timezone.now():%Y-%m}",  # which term is the next, and which year is past
        config and config.model,
        _program(),
        *(
            list(rows.order_by("pk"))
            for rows in (
                Office.objects.values_list("kind", "addresses", "active"),
                PrefixRule.objects.exclude(effect=PrefixRule.Effect.HIDE).values_list("prefix", "effect"),
                Synonym.objects.values_list("said", "means"),
                VectorSpace.objects.filter(serving=True).values_list("provider", "model"),
            )
        ),
    )
    cards = (CARD + question for category in Category.objects.all() for question in category.questions)
    drafts = {key: common ^ own for key, own in _own_hashes().items()}
    return drafts | dict.fromkeys(cards, _hash(common, entries.version()))


def waiting() -> int:
    if is_asleep():
        return Draft.objects.count()  # they are to be deleted
    current = dict(entries.current_drafts().values_list("key", "basis"))
    return sum(current.get(key) != basis for key, basis in wanted().items())


def catch_up() -> bool:
    """Marks the drafts that are due, and brings the rest up to date. False if nothing had changed."""
    revision, bases = Revision.current().number, {} if is_asleep() else wanted()
    stored = dict(Draft.objects.values_list("key", "basis"))
    Draft.objects.filter(key__in=stored.keys() - bases.keys()).delete()
    # One that starts again is compared with every page, as though all were new.
    afresh = [
        Draft(key, basis=basis, due=key.startswith(CARD))
        for key, basis in bases.items()
        if stored.get(key) != basis
    ]
    Draft.objects.bulk_create(
        afresh, update_conflicts=True, unique_fields=["key"], update_fields=["basis", "due", "revision"]
    )
    behind = Draft.objects.filter(due=False).exclude(revision=revision)
    starts = set(behind.values_list("revision", flat=True))
    for since in starts:
        _compare(behind.filter(revision=since), since, revision)
    return bool(starts or afresh)


def _compare(drafts: QuerySet[Draft], since: int, revision: int) -> None:
    changed = set(Document.objects.filter(revision__gt=since).values_list("pk", flat=True))
    rows = list(drafts.values_list("key", "state", "documents"))
    quoted = {pk for *_, documents in rows for pk in documents}
    changed |= quoted.difference(Document.objects.filter(pk__in=quoted).values_list("pk", flat=True))
    speaks_of = _reader(changed)
    due = [
        key
        for key, state, documents in rows
        if (state in Draft.GOOD and not documents)  # answered with no search, so it is quick to try again
        or changed.intersection(documents)
        or any(map(speaks_of, _phrases(standards().get(key), key)))
    ]
    Draft.objects.filter(key__in=due).update(due=True, **BLANK)
    drafts.filter(state="").update(state=Draft.State.SILENT)
    drafts.update(revision=revision)


def _phrases(standard: Standard | None, key: str) -> list[str]:
    return [standard.asks, *standard.terms] if standard else key.removeprefix(CARD).split()


def _reader(documents: set[int]) -> Callable[[str], bool]:
    """Tells whether one passage of these documents holds every word of a phrase. Summaries do not count."""
    if len(documents) > MOST_READ:
        return lambda phrase: True
    holders = defaultdict(set)
    chunks = (
        Chunk.objects.filter(document__in=documents)
        .exclude(document__origin=Origin.STARTER)
        .values_list("pk", "document__title", "section", "text")
    )
    for pk, *texts in chunks.iterator():
        for stem in terms(" ".join(texts)):
            holders[stem].add(pk)
    return lambda phrase: bool(
        (stems := terms(phrase)) and set.intersection(*(holders[stem] for stem in stems))
    )


@cache
def _own_hashes() -> dict[str, int]:
    return {key: _hash(standard) for key, standard in standards().items()}


@cache
def _program() -> int:
    """An upgrade that quotes otherwise drafts the book again."""
    shortlists = (ranking.READ, ranking.DESCRIBED, HITS)
    return _hash(entries.QUOTATION.json_schema(), WEIGHTS, ranking.WEIGHTS, shortlists)


def _hash(*parts: object) -> int:
    return zlib.crc32(repr(parts).encode())
