import asyncio
import threading
from contextlib import contextmanager

from chat.workers import spawn


@contextmanager
def every_place_taken(line):
    leave = threading.Event()

    async def stay():
        async with line.place(None):
            while not leave.is_set():
                await asyncio.sleep(0.01)

    staying = [spawn(stay()) for _ in range(line._free)]
    spawn(asyncio.sleep(0)).result()
    try:
        yield
    finally:
        leave.set()
        for each in staying:
            each.result()
