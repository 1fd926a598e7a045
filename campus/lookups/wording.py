"""Dates, times and lists as a sentence spells them."""

from collections.abc import Iterable
from datetime import date, time

from corpus.markup import escape


def day(when: date) -> str:
    return f"{when:%A, %B} {when.day}, {when.year}"


def days(start: date, end: date | None) -> str:
    return f"{day(start)} to {day(end)}" if end and end != start else day(start)


def span(start: date, end: date) -> str:
    if start.year != end.year:
        return f"{start:%B} {start.day}, {start.year} - {end:%B} {end.day}, {end.year}"
    return f"{start:%B} {start.day} - {'' if start.month == end.month else f'{end:%B} '}{end.day}, {end.year}"


def clock(when: time) -> str:
    return f"{when.hour % 12 or 12}:{when:%M} {'AM' if when.hour < 12 else 'PM'}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Iterable[str], joiner: str = "and") -> str:
    *others, last = list(items) or [""]
    return f"{', '.join(others)} {joiner} {last}" if others else last


def brief(text: str, most: int) -> str:
    """On one line, cut at a word. `textwrap.shorten` would take a millisecond."""
    text = " ".join(text.split())
    return text if len(text) <= most else f"{text[: most - 1].rsplit(' ', 1)[0]} …"


def sentence(text: str) -> str:
    """A source's words on one line, safe in Markdown, with a full stop."""
    text = " ".join(text.split()).replace(" .", ".").replace(" ,", ",").replace(" ;", ";").rstrip(";, ")
    return escape(text) + ("" if text.endswith((".", "!", "?", "…", ".)")) else ".")
