"""Times of day."""

import re
from collections.abc import Iterator

from ..times import minutes_of, read_times
from .base import Key, Mention


def stated(text: str) -> Iterator[Mention]:
    for start, end, minutes in read_times(text):
        yield Mention(start, end, tuple(frozenset(("time", each) for each in clock) for clock in minutes))


def implied(text: str) -> Iterator[Key]:
    """Opening hours written as "8-5", and a student's "at 3"."""
    for first, last in re.findall(r"(?<![\d/-])(\d\d?)(?: ?- ?| to )(\d\d?)(?![\d/-])", text):
        if 6 <= int(first) <= 12 and int(last) <= 12:
            yield from (("time", minutes) for clock in minutes_of([first, last]) for minutes in clock)
    for hour in re.findall(r"\b(?:at|after|before|until|las) (1[0-2]|[1-9])\b(?![:.,]\d)", text):
        yield from (("time", minutes) for minutes in minutes_of([hour])[0])
