import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import Future
from typing import Any

Event = tuple[str, dict[str, Any]]


class Events:
    """What happens to one answer. The answers' loop writes; any other loop may read, from the beginning."""

    def __init__(self) -> None:
        self._first = self._next = self._link()
        self.latest: dict[str, dict[str, Any]] = {}
        """The data of the last event of each name."""

    def emit(self, name: str, **data: Any) -> None:
        self.latest[name] = data
        last, self._next = self._next, self._link()
        last.set_result(((name, data), self._next))

    def close(self) -> None:
        self._next.set_result(None)

    async def read(self, patience: float) -> AsyncIterator[Event | None]:
        """Yields None whenever `patience` seconds pass in silence."""
        link = self._first
        while True:
            try:
                item = (
                    link.result()
                    if link.done()
                    else await asyncio.wait_for(asyncio.wrap_future(link), patience)
                )
            except TimeoutError:
                yield None
                continue
            if item is None:
                return
            event, link = item
            yield event

    @staticmethod
    def _link() -> Future[Any]:
        link: Future[Any] = Future()
        link.set_running_or_notify_cancel()  # a reader that leaves cannot cancel it
        return link
