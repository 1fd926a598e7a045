"""Times of day, as minutes after midnight."""

import re
from collections.abc import Iterator

from .base import Key, Mention, blanked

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
    rf"(?:(?: ?- ?| (?:to|until|till|through|and|a|y|hasta) (?:las? |el )?)(?P<last>{_CLOCK})(?![/%]"
    r"|[,.]\d))?",
    re.I,
)
# A number with "a" or "p" alone is a time in "9a-5p", and otherwise a room or a course.
_CLEARLY = re.compile(r":|[ap]\.? ?m|[a-z]{4}|\da ?- ?\d+p", re.I)
_UTC_OFFSET = re.compile(r"(?<=\d\d:\d\d:\d\d)(?:\.\d{1,6})?[-+]\d\d:\d\d|(?<=T\d\d:\d\d)[-+]\d\d:\d\d")
NOON = 12 * 60


def stated(text: str) -> Iterator[Mention]:
    offsets = [Mention(*found.span(), ()) for found in _UTC_OFFSET.finditer(text)]
    yield from offsets
    for found in _TIME.finditer(blanked(text, offsets)):
        clocks = [clock for clock in (found["first"], found["last"]) if clock]
        if any(map(_CLEARLY.search, clocks)) or re.search(r"\da ?- ?\d+p", found[0]):
            if len(clocks) == 2 and " and " in found[0] and clocks[1].isdecimal():
                yield _mention(found.span("first"), clocks[:1])
            else:
                yield _mention(found.span(), clocks)


def implied(text: str) -> Iterator[Key]:
    """Opening hours written as "8-5", and a student's "at 3"."""
    for first, last in re.findall(r"(?<![\d/-])(\d\d?)(?: ?- ?| to )(\d\d?)(?![\d/-])", text):
        if 6 <= int(first) <= 12 and int(last) <= 12:
            yield from (("time", minutes) for clock in _resolved([first, last]) for minutes in clock)
    for hour in re.findall(r"\b(?:at|after|before|until|las) (1[0-2]|[1-9])\b(?![:.,]\d)", text):
        yield from (("time", minutes) for minutes in _readings(hour))


def _mention(span: tuple[int, int], clocks: list[str]) -> Mention:
    return Mention(*span, tuple(frozenset(("time", each) for each in clock) for clock in _resolved(clocks)))


def _resolved(clocks: list[str]) -> list[set[int]]:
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
