"""Loads what answers need, so that the first student does not wait for it. Requests are served meanwhile."""

import threading
from collections.abc import Callable
from contextlib import suppress

from chat import answering, routing, safety
from chat.standards import matching
from corpus import localmodels
from corpus.search import warm_up

from . import memory


def before_the_database() -> None:
    _in_the_background(safety.warm, matching.warm, _load_reranker)


def with_the_database() -> None:
    _in_the_background(warm_up, routing.warm)
    _in_the_background(answering.warm)


def _load_reranker() -> None:
    with suppress(localmodels.ModelUnavailableError):
        localmodels.load(localmodels.RERANKER)


def _in_the_background(*loads: Callable[[], None]) -> None:
    def run() -> None:
        for load in loads:
            load()
        memory.trim()

    threading.Thread(target=run, daemon=True).start()
