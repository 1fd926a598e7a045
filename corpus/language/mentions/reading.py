"""All the readers, in their order."""

from collections.abc import Callable, Iterator, Sequence

from . import amounts, codes, contacts, dates, times
from .base import Mention, blanked

Reader = Callable[[str], Iterator[Mention]]

# Each reader sees only what the ones before it left, so the least ambiguous come first.
READERS: tuple[Reader, ...] = (contacts.stated, amounts.stated, dates.stated, times.stated, codes.stated)
# A lone year or number in a source vouches only for what `implied` says it does.
ALL_READERS = (*READERS, dates.stated_in_part, amounts.stated_counts, amounts.stated_free)


def read(text: str, readers: Sequence[Reader] = ALL_READERS) -> tuple[list[Mention], str]:
    """The mentions in tidied text, and the text without them."""
    mentions: list[Mention] = []
    for reader in readers:
        found = list(reader(text))
        mentions += found
        text = blanked(text, found)
    return mentions, text
