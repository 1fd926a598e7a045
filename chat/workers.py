"""Where answers run: one event loop for the waiting, and a few threads for the work that blocks.

An answer that waits for a language model holds neither a thread nor a database connection, and it does not
depend on the request that started it.
"""

import asyncio
import contextvars
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, ParamSpec, TypeVar

from django.db import connection

from corpus.keeping import as_of_now

P = ParamSpec("P")
T = TypeVar("T")


class Pool:
    def __init__(self, name: str, threads: int) -> None:
        self._executor, self._threads = ThreadPoolExecutor(threads, name), threads
        self._unfinished: set[Future[Any]] = set()

    @property
    def backlog(self) -> int:
        return len(self._unfinished)

    @property
    def waiting(self) -> int:
        return max(self.backlog - self._threads, 0)

    async def __call__(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await asyncio.wrap_future(self.submit(function, *args, **kwargs))

    def submit(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        def job() -> T:
            try:
                with as_of_now():
                    return function(*args, **kwargs)
            finally:
                connection.close()  # back to the pool

        future = self._executor.submit(contextvars.copy_context().run, job)
        self._unfinished.add(future)
        future.add_done_callback(self._unfinished.discard)
        return future


# Searches and tools.
work = Pool("work", 4)
# Letting a message in, answering from the book, and short queries.
quick = Pool("quick", 4)

_loop: asyncio.AbstractEventLoop | None = None
_starting = threading.Lock()
_running: set[Future[Any]] = set()  # a loop holds its tasks only weakly


def spawn(coroutine: Coroutine[Any, Any, T]) -> Future[T]:
    """Run a coroutine on the answers' loop, from any thread."""
    global _loop
    with _starting:
        if _loop is None:
            _loop = asyncio.new_event_loop()
            threading.Thread(target=_loop.run_forever, name="answers", daemon=True).start()
    future = asyncio.run_coroutine_threadsafe(coroutine, _loop)
    _running.add(future)
    future.add_done_callback(_running.discard)
    return future
