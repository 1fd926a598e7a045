"""A process that reads pages while the crawl's own stores them. The two take about as long."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor

from corpus.processes import end_with_parent

READ_SECONDS = 300


def start() -> ProcessPoolExecutor:
    """Forked, so that it shares the code already loaded. It must not use the database."""
    pool = ProcessPoolExecutor(1, multiprocessing.get_context("fork"), end_with_parent)
    pool.submit(int).result()  # fork now, before Twisted and its threads start
    return pool
