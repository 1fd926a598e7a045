"""Events, by time and topic."""

from datetime import UTC, datetime, timedelta, tzinfo
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext_noop
from pydantic import Field, field_validator

from campus.models import Event
from corpus.markup import escape

from .base import LookUp, ToolArguments
from .findings import Finding, Json, Statement, cite, found, stated
from .indexes import Facts, Index
from .matching import stems
from .periods import find_period
from .wording import brief, clock, counted, day, days

MOST_TOLD, MOST_SHOWN = 6, 12
LATELY = timedelta(days=30)
LONG_RUNNING = timedelta(days=7)


class Arguments(ToolArguments):
    when: str = Field(
        "",
        description="Such as `tonight`, `this weekend`, `next Friday`, `March`, `2027-03-01` or "
        "`2027-03-01 to 2027-03-07`. Empty: from now on.",
    )
    topic: str = Field("", description="Words of the title, category, place or description.")

    @field_validator("when")
    @classmethod
    def _readable(cls, when: str) -> str:
        if when and not find_period(when, timezone.now()):
            raise ValueError("give a day such as `tomorrow` or `2027-03-01`, a weekend, a week or a month")
        return when


class Slot(NamedTuple):
    start: datetime
    end: datetime
    pk: int
    group: str


class Listings(Index):
    model = Event

    def __init__(self) -> None:
        fields = ("start", "end", "pk", "group", "title", "categories", "location", "description")
        self._series: dict[tuple[str, ...], tuple[frozenset[str], frozenset[str], list[Slot]]] = {}
        for start, end, pk, group, title, categories, *rest in Event.objects.live().values_list(*fields):
            texts = (" ".join([title, *categories]), *rest)
            if texts not in self._series:
                self._series[texts] = stems(texts[0]), stems(*texts), []
            self._series[texts][2].append(Slot(start, end or start, pk, group))
        self.is_empty = not self._series

    def has_title(self, topic: str) -> bool:
        """Whether an event has every word in its title or category."""
        asked = stems(topic)
        return bool(asked) and any(asked <= title for title, _, _ in self._series.values())

    def during(self, start: datetime, end: datetime | None, topic: str) -> list[Slot]:
        """In order of time: those with every word in their title or category, or else anywhere."""
        asked = stems(topic)
        matches = [
            (slot, asked <= title)
            for title, anywhere, slots in self._series.values()
            if asked <= anywhere
            for slot in slots
            if (slot.start >= start or slot.end > start) and (not end or slot.start < end)
        ]
        return sorted([slot for slot, titled in matches if titled] or [slot for slot, _ in matches])


def _when(event: Event, zone: tzinfo) -> str:
    start, end = event.start.astimezone(zone), (event.end or event.start).astimezone(zone)
    if event.all_day:
        return days(start.date(), max(start, end - timedelta(1)).date())
    until = clock(end.time()) if end.date() == start.date() else f"{day(end)}, {clock(end.time())}"
    return f"{day(start)}, {clock(start.time())}" + (f" to {until}" if end > start else "")


def _title(event: Event) -> str:
    return f"Cancelled: {event.title}" if event.cancelled else event.title


def _item(event: Event, zone: tzinfo) -> Json:
    start, end = event.start.astimezone(zone), (event.end or event.start).astimezone(zone)
    times = {"start": start, "end": end} if end > start else {"start": start}
    dates = {"start": start.date(), "end": max(start, end - timedelta(1)).date()}
    about = {"place": event.location, "text": brief(event.description, 160), "url": event.link}
    return {"title": event.title} | (dates if event.all_day else times) | about


def _find(arguments: Arguments) -> Finding | None:
    facts = Facts()
    now, listings = facts.now, facts[Listings]
    zone = now.tzinfo or UTC
    period = find_period(arguments.when, now)
    start, end = (period.start, period.end) if period else (now, None)
    matches = listings.during(max(start, now) if not end or end > now else start, end, arguments.topic)
    over = not matches and not period and bool(stems(arguments.topic))
    if over:
        matches = listings.during(now - LATELY, now, arguments.topic)[-1:]
    if not matches:
        return None
    # An exhibition that runs all term would otherwise head every list.
    first = [slot.pk for slot in sorted(matches, key=lambda s: s.end - s.start > LONG_RUNNING)[:MOST_SHOWN]]
    events = Event.objects.live().filter(pk__in=first).merged()
    events.sort(key=lambda event: min(first.index(row.pk) for row in event.rows if row.pk in first))
    count = len({slot.group for slot in matches})
    when = f"for {days(start.date(), (end - timedelta(seconds=1)).date())}" if end else "from now on"
    opening = f"The calendar lists {counted(count, 'matching event' if arguments.topic else 'event')} {when}"
    opening = "The calendar lists none from now on. The last was" if over else opening
    statements = [Statement(opening + (". The first:" if count > MOST_TOLD else ":"))]
    data = []
    for event in events:
        details = ", ".join(filter(None, [_when(event, zone), event.location]))
        source = cite(event, f"{_title(event)}: {details}\n{brief(event.description, 500)}", event.title)
        statements.append(Statement(f"- **{escape(_title(event))}**: {escape(details)}", [source]))
        data.append(stated(event, "title", "location", "cancelled") | {"when": _when(event, zone)})
    items = [_item(event, zone) for event in events if not (event.cancelled or over)]
    cards = [{"type": "dates", "title": "Events", "items": items}] if items else []
    return found({"count": count, "events": data}, statements[: MOST_TOLD + 1], cards, sure=not over)


FIND = LookUp(
    "find_events",
    "Campus events by time and topic, in the campus's time zone. Cancelled ones are marked.",
    Arguments,
    _find,
    model=Event,
    activity=gettext_noop("Checking the events calendar"),
    search_for="events",
)
