"""Finds the facts in a sentence that its sources do not hold."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from functools import lru_cache

from corpus.language.dates import Day
from corpus.language.mentions import amounts, codes, contacts, dates, times
from corpus.language.mentions.base import Key, Mention, tidy
from corpus.language.mentions.reading import READERS, read

# These say what a sentence is about. The other kinds are what a student acts on.
SUBJECTS = frozenset({"course", "term", "year", "named year", "month", "weekday"})
_AS_THE_STUDENTS = re.compile(r"\b(?:your|with|not|than|tus?|sus?|con|no) (?:\w+ (?:of|de) |an? )?$", re.I)


def unsupported(sentence: str, supports: Sequence[str], today: date, said: Sequence[str] = ()) -> list[str]:
    """The dates, times, amounts, contacts, rooms and codes of the sentence that no support gives.

    What the student `said` may be out of date, so a figure of theirs is no fact. It may be called theirs,
    or stand beside one of its kind from the supports.
    """
    text = tidy(sentence)
    if not (mentions := read(text)[0]):
        return []
    now = Day(0, 0, today.month, today.day, today.year, today.weekday())
    todays = frozenset({("year", today.year), *dates.day_keys(now, {today.year})})
    missing = _missing(mentions, todays, supports, today)
    confirmed = {each.kind for each in mentions if each not in missing}
    unheard = _missing(missing, todays, said, today)
    return list(
        dict.fromkeys(
            text[each.start : each.end].strip()
            for each in sorted(missing)
            if each in unheard
            or not (each.kind in SUBJECTS | confirmed or _AS_THE_STUDENTS.search(text[: each.start]))
        )
    )


def figures_in(sentence: str) -> list[str]:
    """Those of its facts that a student would act on."""
    text = tidy(sentence)
    return [text[each.start : each.end].strip() for each in read(text)[0] if each.kind not in SUBJECTS]


def _missing(
    mentions: list[Mention], known: frozenset[Key], supports: Sequence[str], today: date
) -> list[Mention]:
    vouched = _vouched_for(supports, today)
    while True:
        mentions = [each for each in mentions if any(need.isdisjoint(known) for need in each.needs)]
        if not mentions or (more := next(vouched, None)) is None:
            return mentions
        known |= more


def _vouched_for(supports: Sequence[str], today: date) -> Iterator[frozenset[Key]]:
    """A little at a time, since most sentences are settled long before everything has been read."""
    for readers in range(1, len(READERS) + 1):
        yield from (_stated(support, readers)[0] for support in supports)
    yield from (_implied(support, today) for support in supports)


@lru_cache(maxsize=1024)  # an answer's sentences are checked one by one against the same supports
def _stated(support: str, readers: int) -> tuple[frozenset[Key], str]:
    """What the last of this many readers finds, and the text that is then left."""
    text = _stated(support, readers - 1)[1] if readers > 1 else tidy(support)
    mentions, unread = read(text, [READERS[readers - 1]])
    return frozenset().union(*(need for each in mentions for need in each.needs)), unread


@lru_cache(maxsize=256)
def _implied(support: str, today: date) -> frozenset[Key]:
    text, unread = tidy(support), _stated(support, len(READERS))[1]
    return frozenset().union(
        contacts.implied(text),
        amounts.implied(text, unread),
        dates.implied(text, unread, today),
        times.implied(unread),
        codes.implied(text, unread),
    )
