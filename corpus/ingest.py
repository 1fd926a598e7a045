"""The one way in: pages become documents and chunks."""

import pickle
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack
from itertools import chain, islice
from typing import IO

from django.db import connection, transaction

from . import scans
from .addresses import awkwardness, host_of
from .boilerplate import Boilerplate, pack, unpack
from .cleaning import clean
from .lifecycle import mark_checked
from .locks import exclusively
from .models import NOBODY, Author, Document, Origin, Repeats, State
from .outcomes import Outcome, Result
from .page import Page
from .preparing import Prepared, checked, prepare, prepare_batches, read_hash
from .processes import second_process
from .search import index
from .writing import Writer, result_of

Progress = Callable[[str, int, int | None], None]
Write = Callable[[Writer, Prepared, Origin], Result | None]

LOCK = "ingest"
BATCH = 100
RELEARN_BATCH = 25  # small, since it is the peak of a crawl's memory
INDEX_EVERY = 2000
SECOND_PROCESS_FROM = 500
# A host's navigation is learned again once it has this many times the pages it was learned from.
RELEARN_AT_GROWTH = 1.2
LEARNS_NAVIGATION = (Origin.CORPUS, Origin.SCRAPER)


def ingest(
    items: Iterable[Page | Result],
    origin: Origin,
    progress: Progress | None = None,
    by: Author = NOBODY,
    write: Write = Writer.write,
) -> list[Result]:
    """Ingest many pages, learning their sites' navigation first. Results among the items pass through."""
    report = progress or (lambda stage, done, total: None)
    with exclusively(LOCK), tempfile.TemporaryFile() as file, ExitStack() as stack:
        spool, results = _Spool(file), []
        for count, item in enumerate(items, 1):
            item = checked(scans.completed(item)) if isinstance(item, Page) else item
            if result := (spool.add(item) if isinstance(item, Page) else item):
                results.append(result)
            report("Reading", count, None)

        if origin == Origin.CORPUS:
            results += _pass_over_unchanged(spool)
        done, total = 0, len(spool.places)
        helper = stack.enter_context(second_process()) if total >= SECOND_PROCESS_FROM else None
        indexer = stack.enter_context(ThreadPoolExecutor(1, "index"))
        for host, keys in spool.keys_by_host().items():
            if origin in LEARNS_NAVIGATION:
                learn_navigation(host, keys, (spool.get(key).markdown for key in keys), helper)
            pages = ([spool.get(key) for key in batch] for batch in _batches(keys))
            for batch in prepare_batches(pages, navigation_of(host, origin), helper):
                results += store(batch, origin, by, write)
                done += len(batch)
                if done // INDEX_EVERY != (done - len(batch)) // INDEX_EVERY:
                    indexer.submit(_index_so_far)
                report("Storing", done, total)
        report("Indexing", done, done)
        index.catch_up()
    return results


def ingest_page(page: Page, origin: Origin) -> Result:
    """Ingest one page with the navigation already learned. The next search finds it."""
    tidied = checked(page)
    if isinstance(tidied, Result):
        return tidied
    return store([prepared_for(tidied, origin)], origin)[0]


def prepared_for(page: Page, origin: Origin) -> Prepared:
    return prepare(page, navigation_of(_host(page.key), origin))


@transaction.atomic
def store(
    batch: Iterable[Prepared], origin: Origin, by: Author = NOBODY, write: Write = Writer.write
) -> list[Result]:
    writer = Writer(by)
    return [result for prepared in batch if (result := write(writer, prepared, origin))]


def _pass_over_unchanged(spool: "_Spool") -> Iterator[Result]:
    """Take out of the spool each page that was stored from the very same reading."""
    stored = Document.objects.filter(origin=Origin.CORPUS, state__in=(State.LIVE, State.HIDDEN))
    fields = ("key", "read_hash", "copy_of__url", "copy_of__token")
    for keys in _batches(list(spool.places), 10 * BATCH):
        same = []
        for document in stored.filter(key__in=keys).select_related("copy_of").only(*fields):
            if read_hash(page := spool.get(document.key)) == document.read_hash:
                same.append(document.pk)
                del spool.places[document.key]
                yield result_of(page.label, document, Outcome.UNCHANGED, page.warning)
        mark_checked(Document.objects.filter(pk__in=same))


def navigation_of(host: str, origin: Origin) -> Boilerplate:
    repeats = Repeats.objects.filter(host=host).values_list("local", "common", "site_wide")
    packed = repeats.first() if origin in LEARNS_NAVIGATION else None
    return Boilerplate(*(unpack(bytes(hashes)) for hashes in packed or ()))


def learn_navigation(
    host: str, incoming_keys: Iterable[str] = (), incoming: Iterable[str] = (), helper: Executor | None = None
) -> None:
    """Learn what repeats on a host that has grown, and take it off the pages already stored."""
    incoming_keys = set(incoming_keys)
    on_host = Document.objects.under(host).filter(origin__in=LEARNS_NAVIGATION).exclude(state=State.DELETED)
    others = [pk for pk, key in on_host.values_list("pk", "key") if key not in incoming_keys]
    known = Repeats.objects.filter(host=host).values_list("pages", flat=True).first() or 0
    pages = len(others) + len(incoming_keys)
    # Files with no address are not a site: what they share, such as a policy, is content.
    if not host or pages < known * RELEARN_AT_GROWTH:
        return
    learned = Boilerplate.learn(
        chain(incoming, (page.markdown for batch in _stored(others) for page in batch))
    )
    for batch in prepare_batches(_stored(others), learned, helper):
        _rewrite(batch)
    Repeats(host, pages, pack(learned.local), pack(learned.common), pack(learned.site_wide)).save()


def _index_so_far() -> None:
    """So that a search meanwhile has little to wait for. The last catch-up makes good any failure here."""
    try:
        index.catch_up()
    finally:
        connection.close()


def _stored(ids: list[int]) -> Iterator[list[Page]]:
    for batch in _batches(ids, RELEARN_BATCH):
        rows = Document.objects.filter(pk__in=batch).values_list("source", "url", "title", "site")
        yield [Page(source, url, title, site=site) for source, url, title, site in rows]


@transaction.atomic
def _rewrite(batch: list[Prepared]) -> None:
    writer = Writer()
    by_key = {prepared.page.key: prepared for prepared in batch}
    for document in Document.objects.filter(key__in=by_key).defer("text"):
        if document.source == by_key[document.key].page.markdown:  # or it was replaced meanwhile
            writer.rewrite(document, by_key[document.key])


def _host(key: str) -> str:
    return "" if key.startswith("file:") else host_of(key)


def _batches(items: Iterable, size: int = BATCH) -> Iterator[list]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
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
