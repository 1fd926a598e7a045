"""Spots endless series of URLs, such as a calendar that always has a next month.

Only a link between pages that are alike can be refused, so a catalog's index may list any number of courses.
"""

import hashlib
import re
from collections import Counter, defaultdict
from functools import lru_cache

from corpus.language.dates import MONTH, WEEKDAY

MAX_SEGMENTS = 15
MAX_PARAMETERS = 12
MAX_REPEATS = 10
MAX_DATED = 60
MAX_QUERIES = 500
COUNTERS = re.compile(rf"\d+|\b(?:{MONTH}|{WEEKDAY})\b")
DATED = re.compile(
    r"(?<!\d)(19|2\d)\d\d([-/_]|%2f)(0?[1-9]|1[0-2])(?!\d)|[?&](year|month|week|day|date|yr|mo)=|calendar.{0,200}\d"
)


@lru_cache(maxsize=20_000)
def family(key: str) -> str:
    """What the URLs of a series share: the path without its numbers and months."""
    path, has_query, _ = key.partition("?")
    return COUNTERS.sub("#", path) + has_query


def is_serial(key: str, source_key: str) -> bool:
    # A calendar's months and days are different families that lead to each other.
    return family(key) == family(source_key) or bool(DATED.search(key) and DATED.search(source_key))


def fingerprint(key: str, text: str) -> str:
    """Equal for pages that say the same. Calendars and queries may differ in their numbers and still do."""
    text = text.lower()
    if "?" in key or DATED.search(key):
        text = COUNTERS.sub("", text)
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()


class Traps:
    def __init__(self) -> None:
        self.followed: Counter[str] = Counter()
        self.repeats: Counter[str] = Counter()
        self.fingerprints: defaultdict[str, set[str]] = defaultdict(set)

    def note_followed(self, key: str) -> None:
        self.followed[family(key)] += 1

    def note_read(self, key: str, fingerprint: str) -> None:
        known = self.fingerprints[family(key)]
        self.repeats[family(key)] += fingerprint in known
        known.add(fingerprint)

    def objection(self, key: str, *, serial: bool) -> str:
        path, _, query = key.partition("?")
        segments = path.split("/")[1:]
        words = Counter(segment for segment in segments if not segment.isdigit())
        if len(segments) > MAX_SEGMENTS or max(words.values(), default=0) > 3:
            return "Its path repeats itself or is too deep."
        if query.count("&") >= MAX_PARAMETERS:
            return f"Its query string has more than {MAX_PARAMETERS} parameters."
        if not serial:
            return ""
        series = family(key)
        if self.repeats[series] >= max(MAX_REPEATS, len(self.fingerprints[series])):
            return "The pages of this series say nothing new."
        if DATED.search(key):
            return f"This calendar was followed for {MAX_DATED} pages." * (self.followed[series] >= MAX_DATED)
        if query and self.followed[series] >= MAX_QUERIES:
            return f"This page was followed with {MAX_QUERIES} different query strings."
        return ""
