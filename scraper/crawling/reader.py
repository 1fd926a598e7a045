"""A process that reads pages while the crawl's own stores them. The two take about as long."""

import multiprocessing
import os
import threading
from concurrent.futures import ProcessPoolExecutor

READ_SECONDS = 300


def start() -> ProcessPoolExecutor:
    """Forked, so that it shares the code already loaded. It must not use the database."""
    pool = ProcessPoolExecutor(1, multiprocessing.get_context("fork"), _watch_parent)
    pool.submit(int).result()  # fork now, before Twisted and its threads start
    return pool


def _watch_parent() -> None:
    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()
