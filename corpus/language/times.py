"""Times of day, as minutes after midnight."""

import re
from collections.abc import Iterator
from typing import NamedTuple

NOON = 12 * 60
_HALF = (
    r" ?[ap]\.? ?m(?![a-z])\.?|(?-i:[ap])\b"
    r"| (?:in the|de la|at) (?:morning|afternoon|evening|night|manana|tarde|noche)"
)
_NAMED = r"(?:12(?::00)? ?(?:[ap]\.?m\.? )?)?(?<![a-z])(?:noon|midday|mediodia|midnight|medianoche)\b"
_CLOCK = (
    rf"{_NAMED}|(?:2[0-4]|[01]?\d)(?::[0-5]\d(?::[0-5]\d)?|\.[0-5]\d(?={_HALF}))?(?!\d)(?: o'?clock)?"
    rf"(?:{_HALF})?"
)
_TIME = re.compile(
    rf"(?<![\d$])(?<!\d[:.,/])(?P<first>{_CLOCK})"
    rf"(?:(?: ?[-–] ?| (?:to|until|till|through|thru|and|a|y|hasta) (?:las? |el )?)(?P<last>{_CLOCK})(?![/%]"
    r"|[,.]\d))?",
    re.I,
)
# A number with "a" or "p" alone is a time in "9a-5p", and otherwise a room or a course.
_CLEARLY = re.compile(r":|[ap]\.? ?m|[a-z]{4}|\da ?- ?\d+p", re.I)
TIME_HINT = r"[0-9](?: ?[ap]\.?m\b|:\d\d)"
"""Far quicker than `read_times`, for asking whether lower-case text holds a time at all."""


class Time(NamedTuple):
    start: int
    end: int
    minutes: list[set[int]]
    """Of one time, or of both ends of a range. Each has two readings where nothing says am or pm."""


def read_times(text: str) -> Iterator[Time]:
    for found in _TIME.finditer(text):
        clocks = [clock for clock in (found["first"], found["last"]) if clock]
        if any(map(_CLEARLY.search, clocks)) or re.search(r"\da ?- ?\d+p", found[0]):
            if len(clocks) == 2 and " and " in found[0] and clocks[1].isdecimal():
                yield Time(*found.span("first"), minutes_of(clocks[:1]))
            else:
                yield Time(*found.span(), minutes_of(clocks))


def minutes_of(clocks: list[str]) -> list[set[int]]:
    """In "11-1pm", an end without am or pm is read so that the range is shortest."""
    readings = [_readings(clock) for clock in clocks]
    if len(readings) == 1:
        return readings
    pairs = [(start, end) for start in readings[0] for end in readings[1]]
    lengths = {pair: (pair[1] - pair[0] - 1) % (2 * NOON) for pair in pairs}
    best = [pair for pair in pairs if lengths[pair] == min(lengths.values())]
    best = [pair for pair in best if 6 * 60 <= pair[0] < pair[1]] or best
    return [{start for start, _ in best}, {end for _, end in best}]


def _readings(clock: str) -> set[int]:
    clock = clock.lower()
    if re.search("midnight|medianoche", clock):
        return {0}
    if re.search("(?<!after)noon|midday|mediodia", clock):
        return {NOON}
    hour, minute, *_ = [*map(int, re.findall(r"\d+", clock)), 0]
    minutes = hour % 12 * 60 + minute
    if hour > 12:
        return {hour % 24 * 60 + minute}
    if re.search(r"\d ?p|afternoon|evening|night|tarde|noche", clock):
        return {minutes + NOON}
    if re.search(r"\d ?a|morning|manana", clock) or clock.startswith("0"):
        return {minutes}
    return {minutes, minutes + NOON}
