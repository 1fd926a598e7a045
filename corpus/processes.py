"""Child processes that never outlive their parent."""

import multiprocessing
import os
import signal
import threading
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress


def second_process() -> ProcessPoolExecutor:
    """Runs functions on another core. Spawned, since a fork would share the database connection."""
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), end_with_parent)


def end_with_parent() -> threading.Event:
    """End this process, and any process group that it leads, however its parent ends.

    A parent that does not use multiprocessing must hold the other end of standard input. The result is set
    when it writes there.
    """
    has_spoken = threading.Event()

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        else:
            with suppress(OSError):
                while os.read(0, 1):
                    has_spoken.set()
        if os.getpgrp() == os.getpid():
            os.killpg(0, signal.SIGKILL)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    threading.Thread(target=watch, daemon=True).start()
    return has_spoken
