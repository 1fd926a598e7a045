"""Finds the facts in a sentence that its sources do not hold."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date
from functools import lru_cache

from corpus.language.dates import Day
from corpus.language.mentions import amounts, codes, contacts, dates, times
from corpus.language.mentions.base import Key, Mention, blanked, tidy

# Each reader sees only what the ones before it left, so the least ambiguous come first.
_READERS: tuple[Callable[[str], Iterator[Mention]], ...] = (
    contacts.stated,
    amounts.stated,
    dates.stated,
    times.stated,
    codes.stated,
)
# A lone year or number in a source vouches only for what `implied` says it does.
_LAST_READERS = (dates.stated_in_part, amounts.stated_counts)


def unsupported(sentence: str, supports: Sequence[str], today: date) -> list[str]:
    """The dates, times, amounts, contacts, rooms and codes of the sentence that no support gives."""
    text = tidy(sentence)
    mentions, _ = _read(text, (*_READERS, *_LAST_READERS))
    if not mentions:
        return []
    now = Day(0, 0, today.month, today.day, today.year, today.weekday())
    known: set[Key] = {("year", today.year), *dates.day_keys(now, {today.year})}
    missing = _missing(mentions, known)
    vouched = _vouched_for(supports, today)
    while missing and (more := next(vouched, None)) is not None:
        known |= more
        missing = _missing(missing, known)
    missing.sort(key=lambda each: each.start)
    return list(dict.fromkeys(text[start:end].strip() for start, end, _ in missing))


def _missing(mentions: list[Mention], known: set[Key]) -> list[Mention]:
    return [each for each in mentions if any(need.isdisjoint(known) for need in each.needs)]


def _read(text: str, readers: Sequence[Callable[[str], Iterator[Mention]]]) -> tuple[list[Mention], str]:
    """The mentions in the text, and the text without them."""
    mentions: list[Mention] = []
    for reader in readers:
        found = list(reader(text))
        mentions += found
        text = blanked(text, found)
    return mentions, text


def _vouched_for(supports: Sequence[str], today: date) -> Iterator[frozenset[Key]]:
    """A little at a time, since most sentences are settled long before everything has been read."""
    for readers in range(1, len(_READERS) + 1):
        yield from (_stated(support, readers)[0] for support in supports)
    yield from (_implied(support, today) for support in supports)


@lru_cache(maxsize=1024)  # an answer's sentences are checked one by one against the same supports
def _stated(support: str, readers: int) -> tuple[frozenset[Key], str]:
    """What the last of this many readers finds, and the text that is then left."""
    text = _stated(support, readers - 1)[1] if readers > 1 else tidy(support)
    mentions, unread = _read(text, [_READERS[readers - 1]])
    return frozenset().union(*(need for each in mentions for need in each.needs)), unread


@lru_cache(maxsize=256)
def _implied(support: str, today: date) -> frozenset[Key]:
    text, unread = tidy(support), _stated(support, len(_READERS))[1]
    return frozenset().union(
        contacts.implied(text),
        amounts.implied(text, unread),
        dates.implied(text, unread, today),
        times.implied(unread),
        codes.implied(text, unread),
    )
