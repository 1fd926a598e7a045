"""Fair queueing in one web server. Addresses take turns, and so do the visitors behind each address."""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import asynccontextmanager
from itertools import zip_longest

from .clients import Client

TELL_SECONDS = 1.0
NOBODY = Client(None)

Ticket = Future[None]


class Line:
    """Lets a few requests do one kind of work at a time. Any event loop may wait in it."""

    def __init__(self, places: int) -> None:
        self.waiting = 0
        self._free = places
        # By address and visitor. Whoever is served moves to the back.
        self._tickets: dict[str, dict[str, list[Ticket]]] = {}
        self._positions: dict[Ticket, int] = {}
        self._changing = threading.Lock()

    @asynccontextmanager
    async def place(
        self, client: Client | None, tell: Callable[[int], None] = lambda position: None
    ) -> AsyncIterator[None]:
        """`tell` hears the position in the line, from 1, each second that it has changed."""
        client, ticket = client or NOBODY, Ticket()
        with self._changing:
            self._tickets.setdefault(client.network, {}).setdefault(client.visitor, []).append(ticket)
            self.waiting += 1
            self._call_next()
        try:
            if not ticket.done():
                await self._wait(ticket, tell)
            yield
        finally:
            with self._changing:
                if ticket.done():
                    self._free += 1
                else:
                    self._remove(ticket, client.network, client.visitor)
                self._call_next()

    def holds(self, client: Client) -> bool:
        return client.visitor in self._tickets.get(client.network, ())

    def waiting_from(self, client: Client) -> int:
        """From its address."""
        with self._changing:
            return sum(map(len, self._tickets.get(client.network, {}).values()))

    async def _wait(self, ticket: Ticket, tell: Callable[[int], None]) -> None:
        called, told = asyncio.wrap_future(ticket), 0
        while not (await asyncio.wait([called], timeout=TELL_SECONDS))[0]:
            if (position := self._position(ticket)) not in (0, told):
                tell(told := position)

    def _position(self, ticket: Ticket) -> int:
        with self._changing:
            if not self._positions:
                order = _in_turn(_in_turn(visitors.values()) for visitors in self._tickets.values())
                self._positions = {each: number for number, each in enumerate(order, 1)}
            return self._positions.get(ticket, 0)

    def _call_next(self) -> None:
        self._positions = {}
        if self._free and self._tickets:
            network, visitors = next(iter(self._tickets.items()))
            visitor, tickets = next(iter(visitors.items()))
            visitors[visitor], self._tickets[network] = visitors.pop(visitor), self._tickets.pop(network)
            self._free -= 1
            tickets[0].set_result(None)
            self._remove(tickets[0], network, visitor)

    def _remove(self, ticket: Ticket, network: str, visitor: str) -> None:
        visitors = self._tickets[network]
        visitors[visitor].remove(ticket)
        self.waiting -= 1
        if not visitors[visitor]:
            del visitors[visitor]
        if not visitors:
            del self._tickets[network]


def _in_turn(queues: Iterable[Iterable[Ticket]]) -> Iterator[Ticket]:
    return (ticket for one_of_each in zip_longest(*queues) for ticket in one_of_each if ticket)


# The book has its own line, so its answers never wait behind searches.
for_the_guard = Line(2)
for_the_book = Line(2)
for_a_search = Line(3)
ALL = (for_the_guard, for_the_book, for_a_search)
