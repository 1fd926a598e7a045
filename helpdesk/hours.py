"""Reads an office's hours. A text that holds anything else, such as a season or an exception, is not read."""

import re
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from corpus.language.dates import WEEKDAYS
from corpus.language.times import read_times

DAY = 24 * 60
WEEK = 7 * DAY
_DAYS = WEEKDAYS | {"m": 0, "t": 1, "tu": 1, "w": 2, "th": 3, "r": 3, "f": 4, "sa": 5, "su": 6}
_GROUPS = {"weekday": range(5), "weekend": range(5, 7), "daily": range(7), "everyday": range(7)}
_THROUGH = {"-", "to", "through", "thru"}
_FILLER = {"open", "hours", "office", "regular", "business", "are", "we", "from", "on", "and", "for", "lunch"}
_SHORTHAND = {"24/7": "daily 12am-12am", "24 hours": "12am-12am", "every day": "daily"}


class Span(NamedTuple):
    """Minutes after midnight. The end may lie in the next day."""

    start: int
    end: int


class UnreadableError(ValueError):
    pass


def is_open(hours: str, now: datetime) -> bool | None:
    """None if the text cannot be read for certain."""
    try:
        week = _week(hours)
    except UnreadableError:
        return None
    return now.weekday() * DAY + now.hour * 60 + now.minute in week


def _week(hours: str) -> set[int]:
    """The open minutes, counted from the start of Monday."""
    runs = [list(run) for _, run in groupby(_pieces(hours), key=lambda piece: isinstance(piece, set))]
    if len(runs) % 2:
        raise UnreadableError
    opened: set[int] = set()
    closed: set[int] = set()
    given: set[int] = set()
    for first, second in zip(runs[::2], runs[1::2], strict=True):
        named, times = (first, second) if isinstance(first[0], set) else (second, first)
        days = set().union(*named)
        if days & given:  # two sets of hours for one day
            raise UnreadableError
        given |= days
        split = times.index("closed") if "closed" in times else len(times)
        if split and times[split:] == ["closed"]:  # it belongs to other days than these hours do
            raise UnreadableError
        opened |= _minutes(days, times[:split])
        # A break that follows the last of several groups of days may hold for all of them.
        if (pauses := times[split + 1 :]) and (len(runs) > 2 or "closed" in pauses):
            raise UnreadableError
        closed |= _minutes(days, pauses)
    if not opened:
        raise UnreadableError
    return opened - closed


def _minutes(days: set[int], spans: list[Span]) -> set[int]:
    return {(day * DAY + minute) % WEEK for day in days for span in spans for minute in range(*span)}


def _pieces(hours: str) -> list:
    """Sets of days, spans of time and the word `closed`, in their order."""
    text = " ".join(re.sub("[‐-―]", "-", hours.lower()).split())
    for short, long in _SHORTHAND.items():
        text = text.replace(short, long)
    # Days that are named only as closed say nothing new.
    text = re.sub(r"\bclosed:?(?: on)?(?:[ ,&/-]+(?:(?:sat|sun|weekend|holiday)\w*\.?|and))+$", "", text)
    pieces, read_to = [], 0
    for time in read_times(text):
        if [len(readings) for readings in time.minutes] != [1, 1]:
            raise UnreadableError
        (start,), (end,) = time.minutes
        pieces += [*_days(text[read_to : time.start]), Span(start, end if end > start else end + DAY)]
        read_to = time.end
    return pieces + _days(text[read_to:])


def _days(text: str) -> list:
    pieces: list = []
    last, through = None, False
    for word in re.findall(r"\w+|-", text):
        name = word if word in _DAYS else word.removesuffix("s")
        if name in _DAYS:
            first = last if through and last is not None else _DAYS[name]
            last = _DAYS[name]
            pieces.append({(first + step) % 7 for step in range((last - first) % 7 + 1)})
        elif name in _GROUPS:
            pieces.append(set(_GROUPS[name]))
        elif word == "closed":
            pieces.append(word)
        elif word not in _FILLER | _THROUGH:
            raise UnreadableError
        through = word in _THROUGH
    return pieces
