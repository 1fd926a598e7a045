"""Cleans the next batch of a large ingest on another core, while this process stores the last."""

from collections.abc import Iterable, Iterator
from itertools import chain

from .boilerplate import Boilerplate
from .cleaning import Cleaned, clean
from .page import Page
from .processes import second_process

Batch = list[tuple[Page, Cleaned]]


def cleaned(pages: list[Page], boilerplate: Boilerplate) -> Batch:
    return [(page, clean(page, boilerplate)) for page in pages]


def cleaned_ahead(batches: Iterable[list[Page]], boilerplate: Boilerplate) -> Iterator[Batch]:
    with second_process() as pool:
        last = None
        for following in chain((pool.submit(cleaned, pages, boilerplate) for pages in batches), [None]):
            if last:
                yield last.result()
            last = following
