"""Cleans the next batch of a large ingest on another core, while this process stores the last."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import chain

from .boilerplate import Boilerplate
from .cleaning import Cleaned, clean
from .page import Page

Batch = list[tuple[Page, Cleaned]]


def cleaned(pages: list[Page], boilerplate: Boilerplate) -> Batch:
    return [(page, clean(page, boilerplate)) for page in pages]


def cleaned_ahead(batches: Iterable[list[Page]], boilerplate: Boilerplate) -> Iterator[Batch]:
    # Spawned, since a fork would share this process's database connection.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _end_with_parent) as pool:
        last = None
        for following in chain((pool.submit(cleaned, pages, boilerplate) for pages in batches), [None]):
            if last:
                yield last.result()
            last = following


def _end_with_parent() -> None:
    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    threading.Thread(target=watch, daemon=True).start()
