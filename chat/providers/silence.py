import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

TICKS = 50


@asynccontextmanager
async def at_most(seconds: float, progress: Callable[[], object]) -> AsyncIterator[None]:
    """Raises TimeoutError when `progress` has given the same value for this long.

    It counts the loop's ticks and not the clock, so our own backlog is not taken for a provider's silence.
    """
    loop, left, last = asyncio.get_running_loop(), TICKS, progress()
    timer: asyncio.TimerHandle

    def tick() -> None:
        nonlocal left, last, timer
        now = progress()
        left, last = left - 1 if now == last else TICKS, now
        if left:
            timer = loop.call_later(seconds / TICKS, tick)
        else:
            timeout.reschedule(loop.time())

    async with asyncio.timeout(None) as timeout:
        timer = loop.call_later(seconds / TICKS, tick)
        try:
            yield
        finally:
            timer.cancel()
