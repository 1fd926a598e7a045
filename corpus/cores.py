"""Which cores a process's threads run on. Only Linux lets it choose."""

import os

_CAN_CHOOSE = hasattr(os, "sched_setaffinity")
_ALLOWED = sorted(os.sched_getaffinity(0) if _CAN_CHOOSE else range(os.cpu_count() or 1))
COUNT = len(_ALLOWED)


def keep_to_one() -> None:
    """For this thread and those that it starts, on a machine of two cores.

    Python's threads take turns anyway, and each turn on the other core starts with cold caches. A larger
    machine may run several servers, which must not land on one core.
    """
    if _CAN_CHOOSE and COUNT == 2:
        os.sched_setaffinity(0, [_ALLOWED[os.getpid() % COUNT]])


def use_all() -> None:
    """For a thread whose work is outside Python."""
    if _CAN_CHOOSE:
        os.sched_setaffinity(0, _ALLOWED)
