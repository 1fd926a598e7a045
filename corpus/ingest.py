"""The one way in: pages become documents and chunks."""

import pickle
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import IO

from django.db import transaction

from .addresses import awkwardness, host_of, is_web_address
from .batches import Batch, cleaned, cleaned_ahead
from .boilerplate import Boilerplate, pack, unpack
from .cleaning import clean
from .locks import exclusively
from .markup import tidy
from .models import Document, Origin, Repeats
from .outcomes import Outcome, Result
from .page import Page
from .search import index
from .writing import Writer

Progress = Callable[[str, int, int | None], None]

LOCK = "ingest"
BATCH = 100
INDEX_EVERY = 2000
SECOND_PROCESS_FROM = 500
# A host's navigation is learned again once it has this many times the pages it was learned from.
RELEARN_AT_GROWTH = 1.2
LEARNS_NAVIGATION = (Origin.CORPUS, Origin.SCRAPER)


def ingest(items: Iterable[Page | Result], origin: Origin, progress: Progress | None = None) -> list[Result]:
    """Ingest many pages, learning their sites' navigation first. Results among the items pass through."""
    report = progress or (lambda stage, done, total: None)
    with exclusively(LOCK), tempfile.TemporaryFile() as file:
        spool, results = _Spool(file), []
        for count, item in enumerate(items, 1):
            item = _tidied(item) if isinstance(item, Page) else item
            if result := (spool.add(item) if isinstance(item, Page) else item):
                results.append(result)
            report("Reading", count, None)

        done = 0
        for host, keys in spool.keys_by_host().items():
            if origin in LEARNS_NAVIGATION:
                learn_navigation(host, keys, (spool.get(key).markdown for key in keys))
            pages = ([spool.get(key) for key in batch] for batch in _batches(keys))
            for batch in _cleaned(pages, len(keys), _boilerplate(host, origin)):
                results += _store(batch, origin)
                done += len(batch)
                if done // INDEX_EVERY != (done - len(batch)) // INDEX_EVERY:
                    index.catch_up()  # so that a search meanwhile has little to wait for
                report("Storing", done, len(spool.places))
        report("Indexing", done, done)
        index.catch_up()
    return results


def ingest_page(page: Page, origin: Origin) -> Result:
    """Ingest one page with the navigation already learned. The next search finds it."""
    checked = _tidied(page)
    if isinstance(checked, Result):
        return checked
    return _store(cleaned([checked], _boilerplate(_host(checked.key), origin)), origin)[0]


def learn_navigation(host: str, incoming_keys: Iterable[str] = (), incoming: Iterable[str] = ()) -> None:
    """Learn what repeats on a host that has grown, and take it off the pages already stored."""
    incoming_keys = set(incoming_keys)
    on_host = Document.objects.under(host).filter(origin__in=LEARNS_NAVIGATION)
    others = [pk for pk, key in on_host.values_list("pk", "key") if key not in incoming_keys]
    known = Repeats.objects.filter(host=host).values_list("pages", flat=True).first() or 0
    pages = len(others) + len(incoming_keys)
    # Files with no address are not a site: what they share, such as a policy, is content.
    if not host or pages < known * RELEARN_AT_GROWTH:
        return
    stored = (Document.objects.filter(pk__in=batch) for batch in _batches(others))
    sources = chain.from_iterable(batch.values_list("source", flat=True) for batch in stored)
    learned = Boilerplate.learn(chain(incoming, sources))
    for batch in _batches(others):
        with transaction.atomic():
            writer = Writer()
            for document in Document.objects.filter(pk__in=batch):
                page = Page(document.source, document.url, document.title, site=document.site)
                writer.rewrite(document, clean(page, learned))
    Repeats(host, pages, pack(learned.local), pack(learned.common), pack(learned.site_wide)).save()


def _boilerplate(host: str, origin: Origin) -> Boilerplate:
    repeats = Repeats.objects.filter(host=host).first() if origin in LEARNS_NAVIGATION else None
    return Boilerplate(*map(unpack, (repeats.local, repeats.common, repeats.site_wide) if repeats else ()))


def _cleaned(batches: Iterable[list[Page]], count: int, boilerplate: Boilerplate) -> Iterator[Batch]:
    if count >= SECOND_PROCESS_FROM:
        return cleaned_ahead(batches, boilerplate)
    return (cleaned(pages, boilerplate) for pages in batches)


@transaction.atomic
def _store(batch: Batch, origin: Origin) -> list[Result]:
    writer = Writer()
    return [writer.write(page, text, origin) for page, text in batch]


def _tidied(page: Page) -> Page | Result:
    if page.url and not is_web_address(page.url):
        return Result(page.name or page.url[:200], Outcome.FAILED, "Its URL is not a web address.")
    fields = {name: tidy(getattr(page, name)) for name in ("markdown", "url", "title", "name", "site")}
    return replace(page, **fields)  # type: ignore[arg-type]


def _host(key: str) -> str:
    return "" if key.startswith("file:") else host_of(key)


def _batches(items: Iterable) -> Iterator[list]:
    remaining = iter(items)
    while batch := list(islice(remaining, BATCH)):
        yield batch


class _Spool:
    """Holds the pages on disk between learning and storing, one for each key."""

    def __init__(self, file: IO[bytes]) -> None:
        self.file = file
        self.places: dict[str, int] = {}

    def add(self, page: Page) -> Result | None:
        """Keep the page. If another spelling of its address came first, one of the two is a duplicate."""
        duplicate = None
        if page.key in self.places:
            page, other = sorted([self.get(page.key), page], key=_preference)
            duplicate = Result(
                other.name or other.url, Outcome.DUPLICATE, f"Same address as {page.url or page.name}."
            )
        self.places[page.key] = self.file.seek(0, 2)
        pickle.dump(page, self.file)
        return duplicate

    def get(self, key: str) -> Page:
        self.file.seek(self.places[key])
        return pickle.load(self.file)

    def keys_by_host(self) -> dict[str, list[str]]:
        """Short addresses first, so that of identical copies the one nearest the home page is kept."""
        hosts = defaultdict(list)
        for key in sorted(self.places, key=lambda key: (key.count("/"), len(key), key)):
            hosts[_host(key)].append(key)
        return hosts


def _preference(page: Page) -> tuple:
    return (bool(clean(page, Boilerplate()).stub_reason()), awkwardness(page.url))
