"""Request limits over a sliding window, counted in PostgreSQL and so exact across processes."""

import math
import re
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from typing import TypeVar

from django.conf import settings
from django.db import connection, transaction
from django.utils import translation
from django.utils.translation import gettext, ngettext

from corpus.language.detection import detect

from . import lines
from .clients import Client, keyed_hash
from .models import TurnedAway
from .workers import Pool, quick, work

T = TypeVar("T")

PERIODS = {"second": 1, "minute": 60, "hour": 3600, "day": 86400}
RATES = {
    "search": "120/minute",
    "tools": "120/minute",
    "feedback": "60/minute",
    "conversations": "240/minute",
    "handoffs": "5/hour",
    "urgent": "60/hour",
    "greeting": "60/minute",
}
# Anyone can invent visitor keys, so one address counts as at most this many visitors.
VISITORS_AN_ADDRESS = {"chat": 100, **dict.fromkeys(RATES, 10)}
OVERLOAD_SECONDS = 5
# Of BRONCOBOT_MAX_BACKLOG. The rest is kept for those with nothing in line, so one asker cannot fill it.
OPEN_TO_ALL = 0.8

_COUNT = """
    INSERT INTO chat_recentrequests AS r (key, times, expires_at)
    VALUES (%(key)s, ARRAY[now()], now() + %(period)s)
    ON CONFLICT (key) DO UPDATE
    SET times = ARRAY(SELECT t FROM unnest(r.times) t WHERE t > now() - %(period)s) || now(),
        expires_at = excluded.expires_at
    WHERE (SELECT count(*) FROM unnest(r.times) t WHERE t > now() - %(period)s) < %(count)s"""
_WAIT = """
    SELECT extract(epoch FROM t + %(period)s - now()) FROM chat_recentrequests, unnest(times) t
    WHERE key = %(key)s ORDER BY t DESC OFFSET %(count)s - 1 LIMIT 1"""
_TALLY = """
    INSERT INTO chat_turnedaway AS t (hour, "limit", questions) VALUES (date_trunc('hour', now()), %s, %s)
    ON CONFLICT (hour, "limit") DO UPDATE SET questions = t.questions + excluded.questions"""

_untallied: Counter[str] = Counter()
_tallying = threading.Lock()
_tallier = Pool("tally", 1)


@dataclass
class RefusedError(Exception):
    """A request that is not served, with words for the student and an HTTP status."""

    message: str
    status: int
    retry_after: int | None = None
    limit: str = ""

    @property
    def headers(self) -> dict[str, str]:
        return {"Retry-After": str(self.retry_after)} if self.retry_after else {}


def are_off() -> bool:
    return settings.BRONCOBOT_RATE_LIMIT == "off"


def parse_rate(rate: str) -> tuple[int, timedelta]:
    match = re.fullmatch(rf"([1-9]\d*) */ *({'|'.join(PERIODS)})", rate)
    if not match:
        raise ValueError(f"{rate!r} is not a rate")
    return int(match[1]), timedelta(seconds=PERIODS[match[2]])


def waiting() -> int:
    """The requests that this server has let in and has no place for yet."""
    return sum(line.waiting for line in lines.ALL) + quick.waiting


def is_overloaded() -> bool:
    return waiting() >= OPEN_TO_ALL * settings.BRONCOBOT_MAX_BACKLOG


def check_load(client: Client, *, at_the_door: bool = False) -> None:
    # Rates are not counted until after the guard, so its line counts only against the address that fills it.
    ahead = waiting() - lines.for_the_guard.waiting + at_the_door * lines.for_the_guard.waiting_from(client)
    is_in_line = any(line.holds(client) for line in lines.ALL)
    if ahead >= settings.BRONCOBOT_MAX_BACKLOG * (OPEN_TO_ALL if is_in_line else 1):
        message = gettext("I'm very busy right now. Please try again in a moment.")
        raise RefusedError(message, 503, OVERLOAD_SECONDS, TurnedAway.Limit.LOAD)


async def in_its_turn(kind: str, client: Client, look_up: Callable[[], T]) -> T:
    """For a search or a tool that a program calls."""
    check_load(client)
    await quick(count, kind, client)  # first, so that a caller over its rate takes no place in line
    async with lines.for_a_search.place(client):
        return await work(look_up)


def check_room(message: str, client: Client | None, *, at_the_door: bool = False) -> None:
    """For a chat message. It does not block, so a flood is refused as fast as it comes."""
    if client:
        with tallied(), translation.override(detect(message)):
            check_load(client, at_the_door=at_the_door)


@contextmanager
def tallied() -> Iterator[None]:
    """Counts a refusal for the admin's home page. Those that come during a write are written together."""
    try:
        yield
    except RefusedError as refusal:
        with _tallying:
            if not _untallied:
                _tallier.submit(_write_tally)
            _untallied[refusal.limit] += 1
        raise


def _write_tally() -> None:
    with _tallying:
        refusals = list(_untallied.items())
        _untallied.clear()
    with connection.cursor() as cursor:
        cursor.executemany(_TALLY, refusals)


def count(kind: str, client: Client) -> None:
    """Count one request of a kind (`chat` or a key of RATES), or refuse it. Refusals are not counted."""
    if are_off():
        return
    allowed, period = parse_rate(settings.BRONCOBOT_RATE_LIMIT if kind == "chat" else RATES[kind])
    if not client.visitor:
        _count(TurnedAway.Limit.NO_KEY, f"{kind} {client.network}", allowed, period)
        return
    ceiling = allowed * VISITORS_AN_ADDRESS[kind]
    with transaction.atomic():
        _count(TurnedAway.Limit.VISITOR, f"{kind} {client.visitor}", allowed, period)
        _count(TurnedAway.Limit.ADDRESS, f"{kind} {client.network}", ceiling, period)


def _count(limit: str, who: str, allowed: int, period: timedelta) -> None:
    key = keyed_hash(f"{limit} {who}")
    values = {"key": key, "count": allowed, "period": period}
    with connection.cursor() as cursor:
        cursor.execute(_COUNT, values)  # type: ignore[arg-type]
        if cursor.rowcount:
            return
        cursor.execute(_WAIT, values)  # type: ignore[arg-type]
        seconds = max(1, math.ceil((cursor.fetchone() or [1])[0]))
    minutes = math.ceil(seconds / 60)
    message = ngettext(
        "You've reached the limit for now. Please try again in a minute.",
        "You've reached the limit for now. Please try again in {minutes} minutes.",
        minutes,
    )
    raise RefusedError(message.format(minutes=minutes), 429, seconds, limit)
