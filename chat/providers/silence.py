import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

TICKS = 50


@asynccontextmanager
async def at_most(seconds: float) -> AsyncIterator[Callable[[], None]]:
    """Raises TimeoutError unless the function that it gives is called this often.

    It counts the loop's ticks and not the clock, so our own backlog is not taken for a provider's silence.
    """
    loop, left = asyncio.get_running_loop(), TICKS
    timer: asyncio.TimerHandle

    def alive() -> None:
        nonlocal left
        left = TICKS

    def tick() -> None:
        nonlocal left, timer
        if left := left - 1:
            timer = loop.call_later(seconds / TICKS, tick)
        else:
            timeout.reschedule(loop.time())

    async with asyncio.timeout(None) as timeout:
        timer = loop.call_later(seconds / TICKS, tick)
        try:
            yield alive
        finally:
            timer.cancel()
